// Translates what a callee says of its arguments into one caller's terms.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_BINDING_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_BINDING_H

#include "lib/analysis/solve/Solution.h"

namespace thrust_tidy::solve {

class Binding {
public:
  Binding(Memory &Heap, TermTable &Terms, const Solution &Caller,
          const CallSite &Site)
      : Caller(Caller), Site(Site), Heap(Heap), Terms(Terms) {}

  Value translate(LocId L);
  /// With \p IsUse the traces say where a pointer was passed.
  Value translate(const Value &V, bool IsUse = false);
  TermId translate(TermId T);
  /// The argument through which the callee reaches \p L, if any.
  const Passed *argumentOf(LocId L) const;

  const Call &call() const { return *Site.Fact; }

  const Solution &Caller;
  const CallSite &Site;

private:
  Value translateObject(LocId Root);
  std::optional<TermId> translateSymbol(TermId Id);

  Memory &Heap;
  TermTable &Terms;
  llvm::DenseMap<LocId, Value> Objects;
  TermTable::Rewritten Translated;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_BINDING_H
