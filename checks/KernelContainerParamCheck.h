#ifndef THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H
#define THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H

#include "checks/Check.h"

namespace thrust_tidy {

/// Finds owning containers among a kernel's parameters, and containers that a
/// launch passes for pointers.
class KernelContainerParamCheck : public Check {
public:
  using Check::Check;

private:
  void inspect(clang::ASTContext &AST) override;
  void inspectParameters(const clang::FunctionDecl &Kernel);
  void inspectPointerArguments(const clang::FunctionDecl &Kernel);
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H
