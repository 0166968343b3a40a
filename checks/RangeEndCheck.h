#ifndef THRUST_TIDY_CHECKS_RANGEENDCHECK_H
#define THRUST_TIDY_CHECKS_RANGEENDCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds ranges that end at the last element instead of past it.
class RangeEndCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_RANGEENDCHECK_H
