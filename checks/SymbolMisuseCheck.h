#ifndef THRUST_TIDY_CHECKS_SYMBOLMISUSECHECK_H
#define THRUST_TIDY_CHECKS_SYMBOLMISUSECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds device variables used as host data, and wrong symbol arguments.
class SymbolMisuseCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_SYMBOLMISUSECHECK_H
