// Variables that exist on the device, of which the host has only a name.

#ifndef THRUST_TIDY_LIB_MODEL_SYMBOLS_H
#define THRUST_TIDY_LIB_MODEL_SYMBOLS_H

#include "clang/AST/Decl.h"

namespace thrust_tidy {

/// "__device__", "__constant__" or "__managed__"; empty for any other variable.
llvm::StringRef symbolSpace(const clang::VarDecl &D);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_SYMBOLS_H
