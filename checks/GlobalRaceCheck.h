#ifndef THRUST_TIDY_CHECKS_GLOBALRACECHECK_H
#define THRUST_TIDY_CHECKS_GLOBALRACECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds two threads of a launch that touch one cell of global memory in no
/// order.
class GlobalRaceCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_GLOBALRACECHECK_H
