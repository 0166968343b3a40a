#include "lib/analysis/rules/Activity.h"

namespace thrust_tidy::rules {

/// The calls beyond these count as unseen.
static constexpr size_t MaxActivations = 256;

/// Whether \p Pointer is the address of a variable, or of a part of one.
static bool isVariable(const Value &Pointer, const Memory &Heap) {
  return !Pointer.Targets.empty() &&
         llvm::all_of(Pointer.Targets, [&](const Target &T) {
           const Object &O = Heap.object(T.Loc);
           return O.Is == Object::Site && O.Owned == Owner::Scope &&
                  O.In == Space::Device;
         });
}

Activity activityOf(Context Start, Inspector &Program) {
  Activity Result;
  std::vector<Context> Queue{Start};
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    const Context At = Queue[Next];
    llvm::DenseSet<const Call *> Seen;
    for (const CallSite &Site : At.Inside->Calls)
      if (Queue.size() < MaxActivations && Seen.insert(Site.Fact).second)
        Queue.push_back(Program.enter(At, Site));
      else
        Result.IsPartial = true;
    Result.IsPartial |=
        At.Inside->Code->IsPartial || At.Inside->Code->HasAssembly;
    for (const auto [Number, Each] : llvm::enumerate(At.Inside->Code->Blocks)) {
      const auto Add = [&, Number = Number](Reg Pointer, AccessMode Mode) {
        if (Mode == AccessMode::Unknown ||
            !isVariable(Program.pointer(At, Pointer), Program.Whole.Heap))
          Result.Accesses.push_back(
              {At, unsigned(Number), Program.term(At, Pointer), Mode});
      };
      for (const Fact &F : At.Inside->Holding[Number]
                               ? llvm::ArrayRef(Each.Facts)
                               : llvm::ArrayRef<Fact>())
        std::visit(
            Match{
                [&](const Use &U) {
                  if (U.Kind == UseKind::Access || U.Kind == UseKind::Range)
                    Add(U.Pointer, U.Mode);
                },
                [&](const Escape &E) {
                  Add(E.Pointer,
                      E.Writable ? AccessMode::Update : AccessMode::Read);
                },
                [&](const Coordinate &C) {
                  Result.ReadsGridSize |= C.Of == Dimension::GridSize;
                  Result.ThreadAxes[C.Axis] |=
                      C.Of == Dimension::ThreadIndex && !C.IsImplied;
                  Result.BlockAxes[C.Axis] |=
                      C.Of == Dimension::BlockIndex && !C.IsImplied;
                },
                [&](const Shared & /*S*/) { Result.HasShared = true; },
                [&](const Barrier & /*B*/) { Result.HasBarrier = true; },
                [&](const Call &C) { Result.IsPartial |= !Seen.contains(&C); },
                [](const auto & /*Other*/) {}},
            F);
    }
  }
  return Result;
}

bool variesWith(TermId Id, Dimension Of, std::optional<unsigned> Axis,
                const TermTable &Terms) {
  return Terms.mentions(Id, [&](const Term &T) {
    return T.Is == Term::Coordinate && Dimension(T.Id) == Of &&
           (!Axis || T.Value == *Axis);
  });
}

} // namespace thrust_tidy::rules
