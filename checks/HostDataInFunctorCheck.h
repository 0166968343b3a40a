#ifndef THRUST_TIDY_CHECKS_HOSTDATAINFUNCTORCHECK_H
#define THRUST_TIDY_CHECKS_HOSTDATAINFUNCTORCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds functors and lambdas that reach host data on the GPU.
class HostDataInFunctorCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_HOSTDATAINFUNCTORCHECK_H
