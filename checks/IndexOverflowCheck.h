#ifndef THRUST_TIDY_CHECKS_INDEXOVERFLOWCHECK_H
#define THRUST_TIDY_CHECKS_INDEXOVERFLOWCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds a 32-bit product that feeds a 64-bit index, offset or size.
class IndexOverflowCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_INDEXOVERFLOWCHECK_H
