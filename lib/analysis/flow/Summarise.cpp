// The part of the solver that turns the state at the exit into a summary.

#include "lib/analysis/flow/Solver.h"
#include <set>

namespace thrust_tidy::flow {

static bool isVisibleToCaller(const Object &O) {
  return O.isFromCaller() || O.Is == Object::Globals;
}

llvm::SetVector<LocId> Solver::reachableByCaller(const Value &Result) const {
  llvm::SetVector<LocId> Objects;
  const auto Add = [&](const Value &V) {
    for (const Target &T : V.Targets)
      Objects.insert(Heap.root(T.Loc));
  };
  Add(Result);
  // The fields of a parameter that is a copy end with the call.
  llvm::DenseSet<LocId> Copies;
  for (const Body::Copy &Parameter : Facts.ByValue)
    for (const Target &T : Regs[Parameter.Address].Targets)
      Copies.insert(T.Loc);
  for (const LocId L : Index.all())
    if (isVisibleToCaller(Heap.object(L)) && !Copies.contains(Heap.root(L)))
      Objects.insert(Heap.root(L));
  for (size_t Next = 0; Next < Objects.size(); ++Next)
    for (const LocId L : Index.within(Objects[Next]))
      Add(Now.at(L).Held);
  return Objects;
}

void Solver::findLost(const llvm::SetVector<LocId> &Reachable) {
  for (const Body::Copy &Parameter : Facts.ByValue)
    for (const Path &Leaf : Whole.Code.layout(Parameter.Layout))
      for (const Target &T :
           Now.load(Heap.member(Regs[Parameter.Address], Leaf)).Targets) {
        const Object &O = Heap.object(T.Loc);
        if (O.Is == Object::Site && O.Owned == Owner::Program &&
            O.In != Space::Host && !Reachable.contains(Heap.root(T.Loc)) &&
            !Accounted.contains(Heap.root(T.Loc)))
          Whole.Verdicts.add({Fault::Lost,
                              {UseKind::Touch, Space::Unknown, Parameter.Node,
                               0, Value::of(T.Loc, T.Trace)}});
      }
}

/// Keeps one of the uses that a caller would judge alike.
void Solver::summariseUses(Summary &Result) {
  Choices.dropDispatched(Pending, Heap, Whole.Verdicts);
  std::set<std::vector<unsigned>> Kept;
  for (Use &U : Pending) {
    if (U.Kind == UseKind::Unseen)
      continue;
    std::vector<unsigned> Key{unsigned(U.Kind), U.DependsOnState};
    if (isRepairable(U.Kind))
      Key.insert(Key.end(), {U.Node, U.Part});
    if (U.Kind != UseKind::Touch)
      Key.insert(Key.end(), {unsigned(U.Needs), U.Crossed.Call});
    for (const Target &T : U.Pointer.Targets)
      Key.push_back(T.Loc);
    if (Kept.count(Key))
      continue;
    for (const Guard &G : U.Guards) {
      Key.insert(Key.end(), {~0U, G.Equal, G.Constant});
      for (const Target &T : G.Flag.Targets)
        Key.push_back(T.Loc);
    }
    if (Kept.insert(std::move(Key)).second)
      Result.Uses.push_back(std::move(U));
  }
}

/// Whether \p L is reached from the result or an argument other than `this`.
static bool isOfArgument(const Memory &Heap, LocId L) {
  const Object &O = Heap.object(Heap.origin(L));
  return O.Is == Object::Parameter && O.Source != ThisPosition;
}

/// A pool starts empty, so what it hands out again is what it has allocated.
static void assumeRecycled(const Memory &Heap, Value &HandedOut) {
  const bool Allocates = llvm::any_of(HandedOut.Targets, [&](const Target &T) {
    const Object &O = Heap.object(T.Loc);
    return O.Is == Object::Site && O.Owned == Owner::Program &&
           O.In != Space::Host;
  });
  if (!Allocates)
    return;
  HandedOut.Inexact |= HandedOut.Targets.size() > 1;
  llvm::erase_if(HandedOut.Targets, [&](const Target &T) {
    return Heap.object(T.Loc).In == Space::Unknown &&
           !isOfArgument(Heap, T.Loc);
  });
}

Summary Solver::summarise() {
  Summary Result;
  summariseUses(Result);
  Result.Returns = Reached;
  if (!Reached)
    return Result;
  Result.Result = Regs[Facts.Result];
  Result.Interferes = Interferes;
  llvm::SetVector<LocId> Reachable = reachableByCaller(Result.Result);
  findLost(Reachable);
  // The caller destroys such a parameter, and so needs to know what it holds.
  for (const Body::Copy &Parameter : Facts.ByValue)
    for (const Target &T : Regs[Parameter.Address].Targets)
      if (Heap.object(T.Loc).isFromCaller())
        Reachable.insert(T.Loc);

  for (const LocId Root : Reachable) {
    if (Heap.object(Root).Is == Object::Site)
      Result.Made.push_back(Root);
    if (Now.at(Root).Status == Life::Freed)
      Result.Frees.push_back({Root, Now.at(Root).FreedBy});
    for (const LocId L : Index.within(Root))
      if (const Slot &Here = Now.at(L); Here.Written)
        Result.Writes.push_back({L, Here.Held, Here.Smashed});
  }
  if (Facts.Withdraws) {
    assumeRecycled(Heap, Result.Result);
    for (Summary::Write &W : Result.Writes)
      if (isOfArgument(Heap, W.Loc))
        assumeRecycled(Heap, W.Held);
  }
  for (const auto &[L, Writable] : Escaped)
    if (isVisibleToCaller(Heap.object(L)) || Reachable.contains(Heap.root(L)))
      Result.Escapes.emplace_back(L, Writable);
  return Result;
}

} // namespace thrust_tidy::flow
