#ifndef THRUST_TIDY_CHECKS_BYTECOUNTCHECK_H
#define THRUST_TIDY_CHECKS_BYTECOUNTCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds sizes in bytes that contradict the type of their pointer.
class ByteCountCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_BYTECOUNTCHECK_H
