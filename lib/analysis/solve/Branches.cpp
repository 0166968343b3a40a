#include "lib/analysis/solve/Branches.h"
#include "llvm/ADT/MapVector.h"

namespace thrust_tidy::solve {

unsigned Branches::take(unsigned From, unsigned Block, unsigned Choice,
                        llvm::ArrayRef<FlagTest> FlagTests, bool ReadsState) {
  const auto [Entry, IsNew] =
      Numbers.try_emplace({From, Block, Choice}, Points.size());
  if (IsNew)
    Points.emplace_back();
  const Point &Before = Points[From];
  Points[Entry->second] = {From,
                           Before.Depth + 1,
                           Before.FlagTests.empty() ? Before.Tested : From,
                           {FlagTests.begin(), FlagTests.end()},
                           Before.DependsOnState || ReadsState,
                           Block};
  return Entry->second;
}

unsigned Branches::common(unsigned A, unsigned B) const {
  while (A != B && A != 0 && B != 0) {
    unsigned &Deeper = Points[A].Depth > Points[B].Depth ? A : B;
    Deeper = Points[Deeper].Parent;
  }
  return std::min(A, B);
}

llvm::SmallVector<FlagTest, 0> Branches::flagTests(unsigned At) const {
  llvm::SmallVector<FlagTest, 0> All;
  for (; At; At = Points[At].Tested)
    All.append(Points[At].FlagTests);
  return All;
}

unsigned Branches::chooser(unsigned From, unsigned At) const {
  while (Points[At].Parent != From)
    At = Points[At].Parent;
  return Points[At].Block;
}

bool Branches::dispatches(llvm::ArrayRef<Demand *> Uses, bool OneObject) const {
  // The deepest point so far at which each space was needed.
  std::map<Space, unsigned> Latest;
  for (const Demand *U : Uses) {
    if (U->Kind == UseKind::Query)
      return true;
    for (const auto &[Needs, Branch] : Latest) {
      if (Needs == U->Needs)
        continue;
      const unsigned Shared = common(Branch, U->Branch);
      if (Shared != Branch && Shared != U->Branch &&
          (OneObject || chooser(Shared, Branch) == chooser(Shared, U->Branch)))
        return true;
    }
    unsigned &Kept = Latest[U->Needs];
    if (common(Kept, U->Branch) != U->Branch)
      Kept = U->Branch;
  }
  return false;
}

void Branches::dropDispatched(std::vector<Demand> &Uses, const Memory &Heap,
                              Judge &Verdicts) const {
  llvm::MapVector<LocId, llvm::SmallVector<Demand *>> ByObject;
  for (Demand &U : Uses)
    if (U.Kind == UseKind::Query ||
        (U.Branch && (U.Kind == UseKind::Unseen || U.Needs != Space::Unknown) &&
         U.Kind != UseKind::Touch))
      for (const Target &T : U.Pointer.Targets)
        ByObject[T.Loc].push_back(&U);
  for (const auto &[Loc, Chosen] : ByObject)
    if (dispatches(Chosen,
                   !llvm::is_contained({Object::Cell, Object::Allocation},
                                       Heap.object(Loc).Is)))
      for (Demand *U : Chosen)
        if (needsSpace(U->Kind))
          Verdicts.abandon(*U);
}

} // namespace thrust_tidy::solve
