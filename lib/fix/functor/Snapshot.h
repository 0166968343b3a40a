// Gives a functor members for what it reads through a host pointer or
// reference, and a method that fills them just before each run.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_SNAPSHOT_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_SNAPSHOT_H

#include "lib/fix/functor/FunctorUses.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/ViewType.h"

namespace thrust_tidy {

/// \p Class is the functor as written, and \p Objects are all its objects. The
/// members go into \p Keeper, which is the class or a base.
void takeSnapshots(EditBuilder &Edits, ViewType &View,
                   const clang::CXXRecordDecl &Class,
                   const clang::CXXRecordDecl &Keeper,
                   llvm::ArrayRef<MemberPath> Paths,
                   llvm::ArrayRef<FunctorUses> Objects);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_SNAPSHOT_H
