// Where one functor object goes between its creation and its runs.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_FUNCTORUSES_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_FUNCTORUSES_H

#include "lib/fix/EditBuilder.h"
#include "lib/fix/FunctorRepair.h"

namespace thrust_tidy {

/// When a functor looks at a device vector that it refers to.
enum class Timing : std::uint8_t { AtConstruction, AtEachRun };

struct FunctorUses {
  /// A lambda, a constructor call or a braced list.
  const clang::Expr *Creation = nullptr;
  /// The calls that run it on the GPU, not those inside a wrapper.
  std::vector<const clang::Expr *> Runs;
  /// Where it is handed to a run, or to an iterator that a run takes.
  std::vector<const clang::Expr *> Handovers;
  /// Assignments to its faulty members.
  std::vector<const clang::Expr *> Assignments;
  /// The first use that is not known to be on the GPU.
  const clang::Expr *Stray = nullptr;
  /// The first other use of a faulty member by the host.
  const clang::Expr *MemberUse = nullptr;
  /// Whether a library derives a type from what it returns.
  bool QueriesResult = false;
  /// Whether it leaves the creating function, as a result or in a member.
  bool Leaves = false;
  /// Whether a variable keeps an iterator or a wrapper that holds it.
  bool Stored = false;
  /// Whether it reaches a run of the fault.
  bool Faulty = false;
};

FunctorUses functorUsesOf(EditContext &Context, const FunctorFault &Fault,
                          const clang::Expr &Creation);

/// The fields that are known to hold a host address that the GPU follows.
std::vector<const clang::FieldDecl *> hostFieldsOf(const FunctorFault &Fault);

/// Refuses the repair unless the object only ever runs on the GPU. The host may
/// use its members if the repair \p KeepsMembers as they are.
void requireOnlyGpu(EditBuilder &Edits, const FunctorUses &Usage,
                    bool KeepsMembers = false);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_FUNCTORUSES_H
