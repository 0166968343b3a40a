#ifndef THRUST_TIDY_CHECKS_SYSTEMMISMATCHCHECK_H
#define THRUST_TIDY_CHECKS_SYSTEMMISMATCHCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds policies and tagged pointers that contradict the memory.
class SystemMismatchCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_SYSTEMMISMATCHCHECK_H
