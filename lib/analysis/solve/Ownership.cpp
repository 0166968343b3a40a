#include "lib/analysis/solve/Ownership.h"
#include "lib/analysis/ir/ControlFlow.h"

namespace thrust_tidy::solve {

void Ownership::make(LocId Site, Debt New) {
  if (isFinal()) {
    Here.Out.Made.insert(Site);
    if (Now.at(Site).isOpen() && New.isOpen() && New.IsAlwaysMade)
      if (const NodeId Loop = loopThrough(*Here.Out.Code, Here.Now.Block))
        Suspected.push_back({Site, Loop, /*IsInLoop=*/true});
  }
  Now.edit(Site) = New;
}

void Ownership::apply(const Allocate &F) {
  if (F.Owned == Owner::Program && F.In != Space::Host)
    make(pointer(F.Result).Targets[0].Loc, {true, true});
}

void Ownership::release(const Value &Pointer) {
  for (const Target &T : Pointer.Targets) {
    const bool IsAny = !Heap.object(T.Loc).isTracked();
    if (isFinal())
      Released.add({IsAny ? UnknownLoc : Heap.root(T.Loc)});
    const auto Settle = [&](LocId Site) {
      if (Now.at(Site).isOpen())
        Now.edit(Site).IsReleased = true;
    };
    if (IsAny)
      llvm::for_each(Now.all(), Settle);
    else
      Settle(Heap.root(T.Loc));
  }
}

/// A call that reports a failure has made nothing. Only the runtime's own codes
/// are known.
void Ownership::forgiveFailed(const Assume &Test) {
  Term Status = Terms[Terms.source(term(Test.Subject))];
  bool HasFailed = Test.Equal != (Test.Value == 0);
  if ((Status.is(Operator::Equal) || Status.is(Operator::NotEqual)) &&
      Terms.value(Status.second()) && Test.Value == 0) {
    HasFailed = (Status.is(Operator::Equal) != Test.Equal) !=
                (Terms.value(Status.second()) == 0);
    Status = Terms[Terms.source(Status.first())];
  }
  if (Status.Is != Term::Opaque && Status.Is != Term::Instance)
    return;
  for (const LocId Site : Now.all()) {
    const Object &O = Heap.object(Site);
    if (Now.at(Site).isOpen() && (O.Source != 0 || HasFailed) &&
        Status.Node == O.Id)
      Now.edit(Site) = {};
  }
}

/// Whether the last test was of what a call has returned. A program seldom goes
/// on after an error.
bool Ownership::followsFailure() const {
  return Terms.mentions(
      Here.Out.Conditions[Tests.Now].Subject,
      [](const Term &T) { return T.Is == Term::Opaque && T.Id == 0; });
}

bool Ownership::follow(unsigned From, unsigned Choice) {
  const Body &Code = *Here.Out.Code;
  const Edge &Way = Code.Blocks[From].Edges[Choice];
  for (const Assume &Each : Way.Assumed)
    forgiveFailed(Each);
  if (isFinal() && Way.To + 1 == Code.Blocks.size() &&
      Code.Blocks[From].Return && !followsFailure())
    for (const LocId Site : Now.all())
      if (Now.at(Site).isOpen() && Now.at(Site).IsAlwaysMade)
        Suspected.push_back({Site, Code.Blocks[From].Return});
  return true;
}

Debt Ownership::joined(LocId L, const State &Other) {
  const Debt A = Now.at(L), B = Other.at(L);
  return {A.IsMade || B.IsMade, A.IsAlwaysMade && B.IsAlwaysMade,
          A.IsReleased || B.IsReleased};
}

Ownership::Summary Ownership::summarise() {
  Solution &Out = Here.Out;
  const auto IsReleased = [&](LocId Site) {
    return llvm::any_of(Released.Targets, [&](const Target &T) {
      return T.Loc == Site || T.Loc == UnknownLoc;
    });
  };
  llvm::erase_if(Suspected, [&](const Loss &Each) {
    return !Each.IsInLoop && !IsReleased(Each.Site);
  });
  Summary Result;
  for (const LocId Site : Out.Made)
    if (Here.Reachable.contains(Site) && !Out.Handovers.contains(Site))
      Result.Debts.emplace_back(Site, Now.at(Site));
    else if (Now.at(Site).isOpen() && !IsReleased(Site))
      Suspected.push_back({Site});
  // What an array holds is lost only if nothing ever releases it.
  for (const Loss &Each : Suspected)
    if (!Out.Handovers.contains(Each.Site) && !Out.Kept.contains(Each.Site) &&
        (!Out.Published.contains(Each.Site) || !Each.At) &&
        (Each.IsInLoop ||
         (!Here.Reachable.contains(Each.Site) && !Out.Code->IsMain)))
      Out.Losses.push_back(Each);
  for (const Target &T : Released.Targets)
    if (Heap.object(T.Loc).Is != Object::Site)
      Result.Releases.add(T);
  return Result;
}

void Ownership::call(const Summary &Callee, Binding &Bound) {
  release(Bound.translate(Callee.Releases));
  for (const auto &[Site, Left] : Callee.Debts)
    make(Bound.translate(Site).Targets[0].Loc, Left);
}

} // namespace thrust_tidy::solve
