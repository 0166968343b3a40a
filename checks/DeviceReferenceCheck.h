#ifndef THRUST_TIDY_CHECKS_DEVICEREFERENCECHECK_H
#define THRUST_TIDY_CHECKS_DEVICEREFERENCECHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds element proxies that are used as the elements.
class DeviceReferenceCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_DEVICEREFERENCECHECK_H
