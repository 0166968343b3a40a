// On which side a function runs.

#ifndef THRUST_TIDY_LIB_SOURCE_SIDES_H
#define THRUST_TIDY_LIB_SOURCE_SIDES_H

#include "clang/AST/Decl.h"

namespace thrust_tidy {

/// Whether nvcc compiles \p F for the GPU, or for the host.
bool runsOnDevice(const clang::FunctionDecl &F);
bool runsOnHost(const clang::FunctionDecl &F);

/// Whether \p F is host code whatever calls it. Other functions are solved for
/// the sides from which they are called.
bool isHostEntry(const clang::FunctionDecl &F);

/// Whether the preprocessor may give the body of \p F other code on each side.
bool isConditional(const clang::FunctionDecl &F);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_SIDES_H
