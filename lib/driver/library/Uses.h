// Looks for declarations that mean something else with a precompiled header.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_USES_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_USES_H

#include "lib/driver/library/Visibility.h"
#include "clang/AST/ASTConsumer.h"

namespace thrust_tidy {

/// Objects to uses of what the source has not included yet, and to declarations
/// that a library which it includes later would have seen. Of the precompiled
/// templates, it looks into the instances of those that \p IsFollowed takes.
std::unique_ptr<clang::ASTConsumer>
findUses(Visibility &Files, Verdict &Out,
         std::function<bool(const clang::Decl &)> IsFollowed);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_USES_H
