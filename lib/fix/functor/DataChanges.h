// Whether data may change between the creation of a functor and its runs.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_DATACHANGES_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_DATACHANGES_H

#include "lib/fix/functor/FunctorUses.h"
#include "lib/fix/view/MemberPaths.h"

namespace thrust_tidy {

enum class Aspect : std::uint8_t {
  /// Which elements a container has: its address and size.
  Extent,
  Contents,
};

/// Whether the object \p Path, reached from \p Root, may change between the
/// statement of \p Start and the runs. With \p Inclusive, the rest of that
/// statement counts too.
bool mayChange(EditContext &Context, const FunctorUses &Usage,
               const clang::Expr &Start, const clang::ValueDecl &Root,
               llvm::StringRef Path, Aspect What, bool Inclusive = false);

/// Whether a function that takes the functor may change \p Path, which starts
/// at a member of the functor, before it runs it.
bool wrappersMayChange(EditContext &Context, const FunctorUses &Usage,
                       const MemberPath &Path);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_DATACHANGES_H
