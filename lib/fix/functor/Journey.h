// Where one functor object goes between its creation and its runs.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_JOURNEY_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_JOURNEY_H

#include "lib/fix/EditBuilder.h"
#include "lib/fix/FunctorRepair.h"

namespace thrust_tidy {

struct Journey {
  /// A lambda, a constructor call or a braced list.
  const clang::Expr *Creation = nullptr;
  /// The calls in the creating function that run it on the GPU.
  std::vector<const clang::Expr *> Runs;
  /// Where it is handed to a run, or to an iterator that a run takes.
  std::vector<const clang::Expr *> Handovers;
  /// Assignments to its faulty members.
  std::vector<const clang::Expr *> Assignments;
  /// The first use that is not known to be on the GPU.
  const clang::Expr *Stray = nullptr;
  /// Whether a variable keeps an iterator that holds it.
  bool Stored = false;
  /// Whether it reaches a run of the fault.
  bool Faulty = false;
};

Journey journeyOf(EditContext &Context, const FunctorFault &Fault,
                  const clang::Expr &Creation);

/// Refuses the repair unless the object only ever runs on the GPU.
void requireOnlyGpu(EditBuilder &Edits, const Journey &Trip);

enum class Aspect : std::uint8_t {
  /// Which elements a container has: its address and size.
  Extent,
  Contents,
};

/// Whether the object \p Path, reached from \p Root, may change between the
/// statement of \p Start and the runs. With \p Inclusive, the rest of that
/// statement counts too.
bool mayChange(EditBuilder &Edits, const Journey &Trip,
               const clang::Expr &Start, const clang::ValueDecl &Root,
               llvm::StringRef Path, Aspect What, bool Inclusive = false);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_JOURNEY_H
