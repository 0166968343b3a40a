#ifndef THRUST_TIDY_CHECKS_OUTOFBOUNDSCHECK_H
#define THRUST_TIDY_CHECKS_OUTOFBOUNDSCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds kernels, copies and algorithms that reach outside their buffers.
class OutOfBoundsCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_OUTOFBOUNDSCHECK_H
