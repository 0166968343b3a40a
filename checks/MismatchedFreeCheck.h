#ifndef THRUST_TIDY_CHECKS_MISMATCHEDFREECHECK_H
#define THRUST_TIDY_CHECKS_MISMATCHEDFREECHECK_H

#include "checks/FlowCheck.h"

namespace thrust_tidy {

/// Finds releases that do not match the allocation, and lost allocations.
class MismatchedFreeCheck : public FlowCheck {
public:
  using FlowCheck::FlowCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_MISMATCHEDFREECHECK_H
