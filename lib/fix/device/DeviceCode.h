// What nvcc compiles for the GPU. Clang accepts more: it lets device code call
// constexpr functions and read constant arrays of the host.

#ifndef THRUST_TIDY_LIB_FIX_DEVICE_DEVICECODE_H
#define THRUST_TIDY_LIB_FIX_DEVICE_DEVICECODE_H

#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// Whether \p T is, or is made from, a local or private type, which nvcc does
/// not send to the GPU.
bool isHiddenFromGpu(clang::QualType T);
bool hasHiddenArgument(llvm::ArrayRef<clang::TemplateArgument> Arguments);

/// Whether the GPU is known to be able to call \p F.
bool compilesForGpu(const clang::FunctionDecl &F);
/// Whether it could, if \p F were marked `__device__`.
bool bodyCompilesForGpu(const clang::FunctionDecl &F);

/// Refuses if the device code \p Body, or a function that it names, uses what
/// only the host has. This reads the text, for code that has lost statements.
void refuseHostOnlyNames(EditBuilder &Edits, clang::SourceRange Body);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_DEVICE_DEVICECODE_H
