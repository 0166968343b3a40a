#ifndef THRUST_TIDY_CHECKS_DIVERGENTBARRIERCHECK_H
#define THRUST_TIDY_CHECKS_DIVERGENTBARRIERCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds a barrier or a warp collective that only some of its threads come to.
class DivergentBarrierCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_DIVERGENTBARRIERCHECK_H
