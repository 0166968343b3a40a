// Makes device code read a new member or parameter in place of a path that
// leads through a host object.

#ifndef THRUST_TIDY_LIB_FIX_VIEW_REDIRECT_H
#define THRUST_TIDY_LIB_FIX_VIEW_REDIRECT_H

#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/ViewType.h"

namespace thrust_tidy {

/// A variant of \p Name that the text of \p Scope does not use.
std::string unusedIn(EditContext &Context, const clang::Decl &Scope,
                     std::string Name);
std::string nameOfPath(EditContext &Context, const MemberPath &Path,
                       const clang::Decl &Scope);

/// Replaces the mentions of \p Path by \p Name, and returns the declaration of
/// it that \p Scope needs.
std::string redirect(EditBuilder &Edits, ViewType &View, const MemberPath &Path,
                     llvm::StringRef Name, const clang::Decl &Scope);

/// Whether \p Path ends at a pointer to a container.
bool isIndirectContainer(const MemberPath &Path);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_VIEW_REDIRECT_H
