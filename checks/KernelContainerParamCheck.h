#ifndef THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H
#define THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H

#include "checks/AnalysisCheck.h"

namespace thrust_tidy {

/// Finds owning containers among a kernel's parameters, and containers that a
/// launch passes for pointers.
class KernelContainerParamCheck : public AnalysisCheck {
public:
  using AnalysisCheck::AnalysisCheck;

private:
  void inspect(const Analysis &Flow) override;
  void inspectParameters(const clang::FunctionDecl &Kernel);
  void inspectPointerArguments(const clang::FunctionDecl &Kernel);
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H
