// Repairs a kernel that takes containers.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_KERNELREPAIR_H
#define THRUST_TIDY_LIB_FIX_KERNEL_KERNELREPAIR_H

#include "lib/fix/kernel/KernelParams.h"
#include "lib/fix/kernel/LaunchSites.h"

namespace thrust_tidy {

struct KernelRepair {
  Repair Fix;
  /// The functions that the kernel passes the containers to.
  std::vector<clang::SourceRange> Helpers;
};

/// Makes \p Params views in every declaration, the body and the launches.
KernelRepair repairKernel(EditContext &Context,
                          const clang::FunctionDecl &Kernel,
                          llvm::ArrayRef<ContainerParam> Params,
                          const KernelMentions &Mentions);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_KERNEL_KERNELREPAIR_H
