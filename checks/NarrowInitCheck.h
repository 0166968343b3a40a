#ifndef THRUST_TIDY_CHECKS_NARROWINITCHECK_H
#define THRUST_TIDY_CHECKS_NARROWINITCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds initial values that narrow a reduction or scan.
class NarrowInitCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_NARROWINITCHECK_H
