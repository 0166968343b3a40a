#ifndef THRUST_TIDY_CHECKS_HOSTCALLABLECHECK_H
#define THRUST_TIDY_CHECKS_HOSTCALLABLECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds host functors, function pointers and vtables that the GPU calls.
class HostCallableCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_HOSTCALLABLECHECK_H
