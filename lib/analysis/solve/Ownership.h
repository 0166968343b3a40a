// The domain of the CUDA allocations and handles that the program has yet to
// release.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_OWNERSHIP_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_OWNERSHIP_H

#include "lib/analysis/solve/Conditions.h"
#include "lib/analysis/solve/Domain.h"
#include "lib/analysis/solve/SlotMap.h"

namespace thrust_tidy::solve {

struct Debt {
  /// On some path, and on every path.
  bool IsMade = false, IsAlwaysMade = false;
  /// On some path.
  bool IsReleased = false;
  bool isOpen() const { return IsMade && !IsReleased; }
  bool operator==(const Debt &Other) const {
    return IsMade == Other.IsMade && IsAlwaysMade == Other.IsAlwaysMade &&
           IsReleased == Other.IsReleased;
  }
};

class Ownership : public SlotDomain<Ownership, SlotMap<Debt>> {
public:
  struct Summary {
    /// What it leaves to its caller to release.
    std::vector<std::pair<LocId, Debt>> Debts;
    /// What it may release.
    Value Releases;
  };

  Ownership(Workspace &Here, const Conditions &Tests)
      : SlotDomain(Here, State(Here.Whole.Heap)), Tests(Tests) {}

  using SlotDomain::apply;
  void apply(const Allocate &F);
  void apply(const Free &F) { release(pointer(F.Pointer)); }
  bool follow(unsigned From, unsigned Choice);
  Debt joined(LocId L, const State &Other);
  Summary summarise();
  void call(const Summary &Callee, Binding &Bound);

private:
  void make(LocId Site, Debt New);
  void release(const Value &Pointer);
  void forgiveFailed(const Assume &Test);
  bool followsFailure() const;

  const Conditions &Tests;
  Value Released;
  /// Losses, unless the object turns out to be kept.
  std::vector<Loss> Suspected;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_OWNERSHIP_H
