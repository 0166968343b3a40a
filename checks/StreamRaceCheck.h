#ifndef THRUST_TIDY_CHECKS_STREAMRACECHECK_H
#define THRUST_TIDY_CHECKS_STREAMRACECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds work on two streams that touches the same memory in no order.
class StreamRaceCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_STREAMRACECHECK_H
