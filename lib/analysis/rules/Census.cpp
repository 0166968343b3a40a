#include "lib/analysis/rules/Census.h"
#include "lib/analysis/ir/Structure.h"

namespace thrust_tidy::rules {

bool isKnown(const Value &Pointer, const Memory &Heap) {
  return llvm::all_of(Pointer.Targets, [&](const Target &T) {
    return Heap.object(T.Loc).In != Space::Unknown ||
           Heap.object(T.Loc).Is == Object::StandIn;
  });
}

NodeId originOf(TermId Pointer, TermTable &Terms) {
  if (!Pointer)
    return NoNode;
  const Term &Root = Terms[lineageOf(Pointer, Terms).back()];
  if (Root.Is == Term::Instance || Root.Is == Term::Part ||
      Root.Is == Term::Member)
    return originOf(Root.first(), Terms);
  return Root.Is == Term::Opaque ? Root.Node : NoNode;
}

std::vector<CountedUse> censusOf(Inspector &Program) {
  std::vector<CountedUse> All;
  Program.forEach<Use>([&](const Use &F, const Solution &Inside,
                           unsigned /*Block*/) {
    const bool Counts = F.Kind == UseKind::Launched ||
                        F.Kind == UseKind::DirectedCopy ||
                        (needsSpace(F.Kind) && F.Needs != Space::Host &&
                         F.Needs != Space::Unknown);
    if (!Counts || Inside.Code->Runs == Side::Device)
      return;
    CountedUse &Counted = All.emplace_back(CountedUse{F.Node, F.Part, true});
    Program.search(Inside, [&](Context At) {
      if (isKnown(Program.pointer(At, F.Pointer), Program.Whole.Heap))
        return true;
      const NodeId Origin =
          originOf(Program.term(At, F.Pointer), Program.Terms);
      if (!Origin && !Program.callers(At).empty())
        return false;
      Counted.IsKnown = false;
      Counted.HiddenBy = Counted.HiddenBy ? Counted.HiddenBy : Origin;
      return true;
    });
  });
  return All;
}

} // namespace thrust_tidy::rules
