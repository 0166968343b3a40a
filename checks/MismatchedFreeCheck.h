#ifndef THRUST_TIDY_CHECKS_MISMATCHEDFREECHECK_H
#define THRUST_TIDY_CHECKS_MISMATCHEDFREECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds releases that do not match the allocation, and lost allocations.
class MismatchedFreeCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_MISMATCHEDFREECHECK_H
