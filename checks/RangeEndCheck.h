#ifndef THRUST_TIDY_CHECKS_RANGEENDCHECK_H
#define THRUST_TIDY_CHECKS_RANGEENDCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds ranges that end at the last element instead of past it.
class RangeEndCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_RANGEENDCHECK_H
