// The domain of what each use asks of its memory. It judges the uses that it
// can, and leaves the others to the callers.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_DEMANDS_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_DEMANDS_H

#include "lib/analysis/solve/Branches.h"
#include "lib/analysis/solve/Lifetimes.h"

namespace thrust_tidy::solve {

/// Its state is a point of \c Branches.
class Demands : public Domain<unsigned> {
public:
  struct Summary {
    std::vector<Demand> Open;
  };

  Demands(Workspace &Here, const Lifetimes &Lives)
      : Domain(Here, 0), Lives(Lives) {}

  using Domain::apply;
  void apply(const Use &F);
  void apply(const Escape &F) { handOver(pointer(F.Pointer)); }
  bool follow(unsigned From, unsigned Choice);
  void join(unsigned Other) { Now = Choices.common(Now, Other); }
  Summary summarise();
  void call(const Summary &Callee, Binding &Bound);

  /// Unseen code gets \p Pointer, and may need it in either space.
  void handOver(const Value &Pointer);
  /// The dereferences of arguments that each of \p Callees makes.
  Summary shared(llvm::ArrayRef<const Summary *> Callees) const;

private:
  void demand(Demand U);
  /// Whether the flag tests of \p U allow it; keeps those that are still open.
  bool passFlagTests(Demand &U, Binding &Bound);
  void replay(Demand U, Binding &Bound);

  const Lifetimes &Lives;
  Branches Choices;
  std::vector<Demand> Pending;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_DEMANDS_H
