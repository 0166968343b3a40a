// What the name of a library function tells, where it has no row of its own.

#ifndef THRUST_TIDY_LIB_MODEL_FAMILIES_H
#define THRUST_TIDY_LIB_MODEL_FAMILIES_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringRef.h"

namespace thrust_tidy {

/// Whether its name tells that it uses the GPU, and whether it is known not to
/// wait.
bool mayWait(llvm::StringRef Name);
bool neverWaits(llvm::StringRef Name);
/// Whether it may replace or remove the work in a graph.
bool changesGraph(llvm::StringRef Name);
/// Whether \p F returns what the program's user has typed or set.
bool readsInput(const clang::FunctionDecl &F);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_FAMILIES_H
