#ifndef THRUST_TIDY_CHECKS_SHAREDRACECHECK_H
#define THRUST_TIDY_CHECKS_SHAREDRACECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds two threads that touch one cell of shared memory with no barrier
/// between.
class SharedRaceCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_SHAREDRACECHECK_H
