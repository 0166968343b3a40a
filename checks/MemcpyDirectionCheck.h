#ifndef THRUST_TIDY_CHECKS_MEMCPYDIRECTIONCHECK_H
#define THRUST_TIDY_CHECKS_MEMCPYDIRECTIONCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds copies and memsets that contradict their pointers.
class MemcpyDirectionCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_MEMCPYDIRECTIONCHECK_H
