#ifndef THRUST_TIDY_CHECKS_ELEMENTACCESSCHECK_H
#define THRUST_TIDY_CHECKS_ELEMENTACCESSCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds host loops that transfer one element at a time.
class ElementAccessCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_ELEMENTACCESSCHECK_H
