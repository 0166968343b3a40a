// Replaces a kernel's struct parameter by the members that the kernel uses.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_STRUCTPARAM_H
#define THRUST_TIDY_LIB_FIX_KERNEL_STRUCTPARAM_H

#include "lib/fix/kernel/LaunchSites.h"
#include "lib/fix/view/ViewType.h"

namespace thrust_tidy {

/// Edits every declaration, the body and \p Launches.
void splitStructParam(EditBuilder &Edits, ViewType &View,
                      const clang::FunctionDecl &Kernel, unsigned Index,
                      llvm::ArrayRef<Launch> Launches);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_KERNEL_STRUCTPARAM_H
