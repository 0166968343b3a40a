#ifndef THRUST_TIDY_CHECKS_HOSTDATAINKERNELCHECK_H
#define THRUST_TIDY_CHECKS_HOSTDATAINKERNELCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds host memory that a kernel dereferences.
class HostDataInKernelCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_HOSTDATAINKERNELCHECK_H
