#ifndef THRUST_TIDY_CHECKS_DANGLINGPOINTERCHECK_H
#define THRUST_TIDY_CHECKS_DANGLINGPOINTERCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds device memory that is used or freed after its end.
class DanglingPointerCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_DANGLINGPOINTERCHECK_H
