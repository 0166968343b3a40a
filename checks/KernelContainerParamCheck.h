#ifndef THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H
#define THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H

#include "checks/Check.h"

namespace thrust_tidy {

/// Finds owning containers among a kernel's parameters.
class KernelContainerParamCheck : public Check {
public:
  using Check::Check;

private:
  void inspect(clang::ASTContext &AST) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_KERNELCONTAINERPARAMCHECK_H
