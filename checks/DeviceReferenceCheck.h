#ifndef THRUST_TIDY_CHECKS_DEVICEREFERENCECHECK_H
#define THRUST_TIDY_CHECKS_DEVICEREFERENCECHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds element proxies that are used as the elements.
class DeviceReferenceCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_DEVICEREFERENCECHECK_H
