#ifndef THRUST_TIDY_CHECKS_TRUNCATEDGRIDCHECK_H
#define THRUST_TIDY_CHECKS_TRUNCATEDGRIDCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds grid sizes that are rounded down.
class TruncatedGridCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_TRUNCATEDGRIDCHECK_H
