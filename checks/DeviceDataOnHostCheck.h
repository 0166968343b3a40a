#ifndef THRUST_TIDY_CHECKS_DEVICEDATAONHOSTCHECK_H
#define THRUST_TIDY_CHECKS_DEVICEDATAONHOSTCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds device memory that host code dereferences.
class DeviceDataOnHostCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_DEVICEDATAONHOSTCHECK_H
