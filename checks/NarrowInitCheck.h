#ifndef THRUST_TIDY_CHECKS_NARROWINITCHECK_H
#define THRUST_TIDY_CHECKS_NARROWINITCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds initial values that narrow a reduction or scan.
class NarrowInitCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_NARROWINITCHECK_H
