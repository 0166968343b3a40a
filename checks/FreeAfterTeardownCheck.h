#ifndef THRUST_TIDY_CHECKS_FREEAFTERTEARDOWNCHECK_H
#define THRUST_TIDY_CHECKS_FREEAFTERTEARDOWNCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds containers that are destroyed after the CUDA context.
class FreeAfterTeardownCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_FREEAFTERTEARDOWNCHECK_H
