#ifndef THRUST_TIDY_CHECKS_TRUNCATEDGRIDCHECK_H
#define THRUST_TIDY_CHECKS_TRUNCATEDGRIDCHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds grid sizes that are rounded down.
class TruncatedGridCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_TRUNCATEDGRIDCHECK_H
