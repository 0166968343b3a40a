// Finds the user's headers again in an editor's precompiled preamble, without
// loading the libraries that fill the rest of it.

#ifndef THRUST_TIDY_LIB_SOURCE_USERHEADERS_H
#define THRUST_TIDY_LIB_SOURCE_USERHEADERS_H

#include "clang/AST/ASTContext.h"
#include <vector>

namespace thrust_tidy {

/// Leaves a mark in \p AST for each header of the user's, before it is stored.
void markUserHeaders(clang::ASTContext &AST);

/// The top-level declarations of the marked headers in the preamble of \p AST,
/// without the functions that cannot bear on the rest.
std::vector<const clang::Decl *> userHeaderDeclarations(clang::ASTContext &AST);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_USERHEADERS_H
