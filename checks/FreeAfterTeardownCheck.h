#ifndef THRUST_TIDY_CHECKS_FREEAFTERTEARDOWNCHECK_H
#define THRUST_TIDY_CHECKS_FREEAFTERTEARDOWNCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds containers that are destroyed after the CUDA context.
class FreeAfterTeardownCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_FREEAFTERTEARDOWNCHECK_H
