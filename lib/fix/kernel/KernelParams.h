// Finds the parameters through which a kernel reaches a container.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_KERNELPARAMS_H
#define THRUST_TIDY_LIB_FIX_KERNEL_KERNELPARAMS_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

struct ContainerParam {
  unsigned Index;
  /// The container, in a template as one instantiation has it.
  clang::QualType Vector;
  /// Set if the container is a member of the struct that is passed.
  const clang::FieldDecl *Member = nullptr;
};

/// Leaves out containers in a struct that the kernel only carries, those that
/// may be in managed memory, and functors, which have their own check.
/// \p Kernel is no instantiation of a template.
std::vector<ContainerParam> containerParams(EditContext &Context,
                                            const clang::FunctionDecl &Kernel);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_KERNEL_KERNELPARAMS_H
