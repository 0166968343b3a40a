#ifndef THRUST_TIDY_CHECKS_BYTECOUNTCHECK_H
#define THRUST_TIDY_CHECKS_BYTECOUNTCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds sizes in bytes that contradict the type of their pointer.
class ByteCountCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_BYTECOUNTCHECK_H
