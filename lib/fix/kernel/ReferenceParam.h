// Makes a kernel take by value what it only reads through a reference.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_REFERENCEPARAM_H
#define THRUST_TIDY_LIB_FIX_KERNEL_REFERENCEPARAM_H

#include "lib/fix/kernel/LaunchSites.h"

namespace thrust_tidy {

/// \p Param may be that of an instantiation. Nothing if the kernel may write
/// through it.
std::optional<Repair> repairReference(EditContext &Context,
                                      const clang::ParmVarDecl &Param);

/// For a kernel whose errors may hide its other faults: takes by value each
/// constant for which all launches pass host memory.
void takeHostConstantsByValue(EditBuilder &Edits,
                              const clang::FunctionDecl &Kernel,
                              const KernelMentions &Mentions);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_KERNEL_REFERENCEPARAM_H
