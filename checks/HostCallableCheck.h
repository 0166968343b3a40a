#ifndef THRUST_TIDY_CHECKS_HOSTCALLABLECHECK_H
#define THRUST_TIDY_CHECKS_HOSTCALLABLECHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds host functors, function pointers and vtables that the GPU calls.
class HostCallableCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_HOSTCALLABLECHECK_H
