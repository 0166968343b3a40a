#ifndef THRUST_TIDY_CHECKS_NESTEDCONTAINERCHECK_H
#define THRUST_TIDY_CHECKS_NESTEDCONTAINERCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds containers in device vectors, and arrays of vectors used as a range.
class NestedContainerCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_NESTEDCONTAINERCHECK_H
