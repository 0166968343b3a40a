// Turns a write through an element's proxy into a read, a write and a store.

#ifndef THRUST_TIDY_LIB_FIX_ELEMENTUPDATE_H
#define THRUST_TIDY_LIB_FIX_ELEMENTUPDATE_H

#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// Rewrites `v[i].x = 1;` as `{ T element = v[i]; element.x = 1; v[i] =
/// element; }`.
/// \p Proxy is `v[i]`, and \p Object is that or a cast of it. This works from
/// the text, because such a statement does not compile.
void updateThroughCopy(clang::SourceRange Object, clang::SourceRange Proxy,
                       llvm::StringRef Type, EditBuilder &Edits);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_ELEMENTUPDATE_H
