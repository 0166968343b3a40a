#ifndef THRUST_TIDY_CHECKS_ELEMENTACCESSCHECK_H
#define THRUST_TIDY_CHECKS_ELEMENTACCESSCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds host loops that transfer one element at a time.
class ElementAccessCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_ELEMENTACCESSCHECK_H
