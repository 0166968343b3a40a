#ifndef THRUST_TIDY_CHECKS_INVALIDLAUNCHCHECK_H
#define THRUST_TIDY_CHECKS_INVALIDLAUNCHCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds launches that the runtime refuses.
class InvalidLaunchCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_INVALIDLAUNCHCHECK_H
