#include "lib/analysis/solve/Lifetimes.h"

namespace thrust_tidy::solve {

void Lifetimes::begin(LocId Site) {
  // A loop is making another while the last one lives.
  if (Now.at(Site).Is == Life::Live && Heap.object(Site).Owned != Owner::Scope)
    Heap.markMany(Site);
  Now.edit(Site).Is = Life::Live;
}

void Lifetimes::end(const Value &Pointer, TraceId How) {
  if (!Pointer.isExact())
    return;
  const Target &T = Pointer.Targets[0];
  const Object &O = Heap.object(T.Loc);
  if (T.Loc != Heap.root(T.Loc) || O.Many || !O.isTracked() ||
      (O.In == Space::Host && O.Owned != Owner::Temporary) ||
      O.Owned == Owner::Scope || Now.at(T.Loc).Is == Life::Freed)
    return;
  HasFreed = true;
  Now.edit(T.Loc) = {Life::Freed, Heap.concat(T.Trace, How)};
}

std::optional<TraceId> Lifetimes::endOf(const Value &Pointer) const {
  if (Pointer.Targets.empty() ||
      llvm::any_of(Pointer.Targets, [this](const Target &T) {
        return Now.at(T.Loc).Is != Life::Freed;
      }))
    return std::nullopt;
  return Now.at(Pointer.Targets[0].Loc).FreedBy;
}

bool Lifetimes::follow(unsigned From, unsigned Choice) {
  for (const Assume &Each : Here.Out.Code->Blocks[From].Edges[Choice].Assumed)
    if (const Value &Subject = pointer(Each.Subject);
        Each.Holds == Scalar::Pointer && Each.Equal && Subject.isExact() &&
        Heap.object(Subject.Targets[0].Loc).isTracked() &&
        Now.at(Subject.Targets[0].Loc).Is != Life::Freed)
      Now.edit(Subject.Targets[0].Loc).Is = Life::Absent;
  return true;
}

Life Lifetimes::joined(LocId L, const State &Other) {
  const Life A = Now.at(L), B = Other.at(L);
  // What the function makes itself is absent from the paths that do not.
  const auto IsAbsent = [&](const Life &Each) {
    return Each.Is == Life::Absent ||
           (Each.Is == Life::Untouched && Heap.object(L).Is == Object::Site);
  };
  if (A == B || IsAbsent(B))
    return A;
  if (IsAbsent(A))
    return B;
  return {A.Is == Life::Live || B.Is == Life::Live ? Life::Live
                                                   : Life::Untouched};
}

Lifetimes::Summary Lifetimes::summarise() {
  Summary Result;
  for (const LocId Root : Here.Reachable)
    if (Heap.object(Root).Is == Object::Site)
      Result.Made.push_back(Root);
  for (const LocId Root : Now.all())
    if (Now.at(Root).Is == Life::Freed &&
        (Heap.object(Root).isVisibleToCaller() ||
         Here.Reachable.contains(Root)))
      Result.Frees.push_back({Root, Now.at(Root).FreedBy});
  return Result;
}

void Lifetimes::call(const Summary &Callee, Binding &Bound) {
  for (const LocId Made : Callee.Made)
    begin(Bound.translate(Made).Targets[0].Loc);
  for (const Target &Freed : Callee.Frees)
    end(Bound.translate(Freed.Loc),
        Heap.extend(Freed.Trace, {Event::Returned, Bound.call().Node}));
}

} // namespace thrust_tidy::solve
