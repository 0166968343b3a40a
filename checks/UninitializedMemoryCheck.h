#ifndef THRUST_TIDY_CHECKS_UNINITIALIZEDMEMORYCHECK_H
#define THRUST_TIDY_CHECKS_UNINITIALIZEDMEMORYCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds reads of device and shared memory that nothing has written.
class UninitializedMemoryCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_UNINITIALIZEDMEMORYCHECK_H
