#include "lib/analysis/flow/Report.h"

namespace thrust_tidy::flow {

NodeId Report::home() const {
  if (Crossed.Call)
    return Crossed.Call;
  const bool BlamesCaller = Is == Fault::Dangling || How == UseKind::Access;
  return BlamesCaller && Entry ? Entry : Node;
}

std::vector<Report> reportsOf(const Engine &Solved) {
  std::vector<Report> All;
  for (const Fault &F : Solved.Verdicts.faults()) {
    const Use &U = F.What;
    const Target &First = U.Pointer.Targets.front();
    const Object &Memory = Solved.Heap.object(First.Loc);
    All.push_back({F.Is, U.Kind, U.Needs, U.Node, U.Part, U.Entry, U.Crossed,
                   Memory.In, Memory.Owned, Solved.Heap.steps(First.Trace),
                   Solved.Heap.steps(F.FreedBy), U.Pointer.Targets.size() == 1,
                   llvm::any_of(U.Pointer.Targets, [&](const Target &T) {
                     return Solved.Verdicts.isRegistered(T.Loc);
                   })});
  }
  return All;
}

} // namespace thrust_tidy::flow
