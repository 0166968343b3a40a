#ifndef THRUST_TIDY_CHECKS_MISSINGSYNCCHECK_H
#define THRUST_TIDY_CHECKS_MISSINGSYNCCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds host code that touches memory that queued work may still use.
class MissingSyncCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_MISSINGSYNCCHECK_H
