#ifndef THRUST_TIDY_CHECKS_MEMORYLEAKCHECK_H
#define THRUST_TIDY_CHECKS_MEMORYLEAKCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds memory and handles that are lost each time some code runs.
class MemoryLeakCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_MEMORYLEAKCHECK_H
