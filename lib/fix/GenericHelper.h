// Turns the types of a helper's parameters into template parameters, so that it
// takes more than before and its other callers need no edit.

#ifndef THRUST_TIDY_LIB_FIX_GENERICHELPER_H
#define THRUST_TIDY_LIB_FIX_GENERICHELPER_H

#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// Lets the containers of \p Helper be views.
void makeGeneric(EditBuilder &Edits, const clang::FunctionDecl &Helper);
/// The same for the parameters at \p Positions. A pointer may then be Thrust's.
void makeGeneric(EditBuilder &Edits, const clang::FunctionDecl &Helper,
                 llvm::ArrayRef<unsigned> Positions);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_GENERICHELPER_H
