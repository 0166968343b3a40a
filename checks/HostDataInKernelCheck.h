#ifndef THRUST_TIDY_CHECKS_HOSTDATAINKERNELCHECK_H
#define THRUST_TIDY_CHECKS_HOSTDATAINKERNELCHECK_H

#include "checks/FlowCheck.h"

namespace thrust_tidy {

/// Finds host memory that a kernel dereferences.
class HostDataInKernelCheck : public FlowCheck {
public:
  using FlowCheck::FlowCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_HOSTDATAINKERNELCHECK_H
