#ifndef THRUST_TIDY_CHECKS_NESTEDCONTAINERCHECK_H
#define THRUST_TIDY_CHECKS_NESTEDCONTAINERCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds containers in device vectors, and arrays of vectors used as a range.
class NestedContainerCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_NESTEDCONTAINERCHECK_H
