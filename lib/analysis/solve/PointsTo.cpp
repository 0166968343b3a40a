#include "lib/analysis/solve/PointsTo.h"

namespace thrust_tidy::solve {

void PointsTo::apply(const Argument &F) {
  const auto Flag = llvm::find_if(
      Here.Flags, [&](const auto &Known) { return Known.first == F.Position; });
  pointer(F.Result) = Value::of(
      Flag != Here.Flags.end()
          ? Flag->second
          : Heap.intern({Object::Parameter, F.Parameter, F.Position}));
}

void PointsTo::apply(const Local &F) {
  pointer(F.Result) = Value::of(
      Heap.intern({Object::Site, F.Node, 0, false, F.In, Owner::Scope}),
      Heap.extend(0, {Event::Declared, F.Node}));
}

void PointsTo::apply(const Global &F) {
  pointer(F.Result) = Value::of(
      F.In == Space::Unknown ? Heap.intern({Object::StandIn, F.Variable})
                             : Heap.member(Heap.globals(F.In), F.Variable),
      Heap.extend(0, {Event::Declared, F.Node}));
}

void PointsTo::apply(const FunctionAddress &F) {
  pointer(F.Result) = Value::of(Heap.intern({Object::Function, F.Function}));
}

void PointsTo::apply(const Constant &F) {
  if (F.IsFlag)
    pointer(F.Result) = Value::of(Heap.constant(F.Value));
}

void PointsTo::apply(const Select &F) {
  const bool IsShown = F.NeedsProof && Terms.isPositive(term(F.Condition));
  Value Either = pointer(F.NeedsProof && !IsShown ? F.IfFalse : F.IfTrue);
  if (!F.NeedsProof)
    Either.join(pointer(F.IfFalse));
  pointer(F.Result) = std::move(Either);
}

void PointsTo::apply(const Member &F) {
  pointer(F.Result) = Heap.member(pointer(F.Object), F.Field);
}

void PointsTo::apply(const Advance &F) {
  if (F.Exactly)
    pointer(F.Result) = pointer(F.Exactly);
  else
    move(F.Result, F.Pointer);
}

void PointsTo::apply(const Mark &F) {
  pointer(F.Result) = Heap.mark(pointer(F.Pointer), {F.What, F.Node});
}

void PointsTo::apply(const Load &F) {
  if (F.Holds != Scalar::Number)
    pointer(F.Result) = Now.load(pointer(F.Address));
}

void PointsTo::apply(const Store &F) {
  if (F.Holds == Scalar::Number)
    return;
  const Value &Address = pointer(F.Address);
  if (isFinal() && pointer(F.Value).Targets.empty())
    Here.Whole.Always.recordClearing(Address, Now.load(Address));
  store(Address, Heap.mark(pointer(F.Value), {Event::Stored, F.Node}));
}

void PointsTo::apply(const Copy &F) {
  for (const Path &Leaf : Here.Whole.Code.layout(F.Leaves).Pointers)
    store(Heap.member(pointer(F.Target), Leaf),
          Heap.mark(Now.load(Heap.member(pointer(F.Source), Leaf)),
                    {Event::Copied, F.Node}));
}

void PointsTo::apply(const Allocate &F) {
  const NodeId Shown = F.Owned == Owner::Container ? NoNode : F.Node;
  const Event How =
      F.Owned == Owner::Program ? Event::Allocated : Event::Obtained;
  pointer(F.Result) =
      Value::of(Heap.intern({Object::Site, F.Node, 0, false, F.In, F.Owned}),
                Heap.extend(0, {How, Shown}));
  pointer(F.Result).Inexact = pointer(F.Replaces).Inexact;
}

void PointsTo::apply(const Interfere & /*F*/) {
  for (const Space In : {Space::Host, Space::Device, Space::Managed})
    Now.clobber(Heap.globals(In));
}

void PointsTo::apply(const Call &F) {
  if (isFinal())
    for (const Passed &Each : F.Arguments)
      Here.Whole.Always.record(
          Each.Parameter,
          Heap.mark(pointer(Each.Value), {Event::Passed, Each.Node}));
}

void PointsTo::apply(const Exposed &F) {
  if (isFinal() && F.Writable)
    Here.Whole.Always.record(Heap.field(F.Loc), Value::unknown());
  if (!Heap.object(F.Loc).isTracked())
    return;
  if (F.Writable)
    Now.clobber(F.Loc);
  if (F.Writable && isFinal() && Here.Out.EverHeld.contains(F.Loc))
    Here.Out.EverHeld[F.Loc].add({UnknownLoc});
  handOver(Value::of(F.Loc));
}

void PointsTo::handOver(const Value &Pointer) {
  account(Pointer);
  if (isFinal())
    for (const Target &T : Pointer.Targets)
      if (Heap.object(T.Loc).Owned == Owner::Program)
        Here.Out.Handovers[Heap.root(T.Loc)].push_back(Here.Now);
}

void PointsTo::account(const Value &Pointer) {
  if (isFinal())
    for (const Target &T : Pointer.Targets)
      Accounted.insert(Heap.root(T.Loc));
}

void PointsTo::store(const Value &Address, const Value &New) {
  ++Here.Work;
  Now.store(Address, New);
  // From memory that is not followed, a handle may come back to get a new mode.
  if (llvm::any_of(Address.Targets, [this](const Target &T) {
        return !Heap.object(T.Loc).isTracked();
      }))
    for (const Target &T : New.Targets)
      for (const LocId State : Now.within(T.Loc))
        if (Heap.step(State) == ModeField)
          Now.clobber(State);
  if (!isFinal())
    return;
  for (const Target &T : Address.Targets) {
    Here.Whole.Always.record(Heap.field(T.Loc), New);
    if (Heap.object(T.Loc).Owned == Owner::Scope && T.Loc == Heap.root(T.Loc))
      Here.Out.EverHeld[T.Loc].join(New.Targets.empty() ? Value::unknown()
                                                        : New);
    const Object &Holder = Heap.object(T.Loc);
    if (!Holder.isTracked())
      handOver(New);
    else if (Address.Inexact || Holder.Owned != Owner::Scope ||
             Holder.Is != Object::Site)
      for (const Target &Held : New.Targets) {
        Here.Out.Published.insert(Heap.root(Held.Loc));
        // An element that is an object may have a destructor.
        if (Holder.Is != Object::Site || !Holder.isBorrowed() ||
            Heap.array(T.Loc) != Heap.root(T.Loc))
          Here.Out.Kept.insert(Heap.root(Held.Loc));
      }
  }
}

llvm::SmallVector<Exposed> PointsTo::reach(const Value &Pointer, bool Writable,
                                           NodeId At) const {
  llvm::SmallSetVector<std::pair<LocId, unsigned>, 8> Seen;
  for (const Target &T : Pointer.Targets)
    Seen.insert({Heap.array(T.Loc), Writable});
  llvm::SmallVector<Exposed> All;
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    All.push_back({Seen[Next].first, Seen[Next].second != 0, At});
    for (const LocId Inner : Now.within(Seen[Next].first))
      for (const Target &T : Now.at(Inner).Held.Targets)
        Seen.insert({Heap.array(T.Loc), true});
  }
  return All;
}

bool PointsTo::follow(unsigned From, unsigned Choice) {
  return llvm::none_of(
      Here.Out.Code->Blocks[From].Edges[Choice].Assumed,
      [this](const Assume &Each) {
        return Each.Holds == Scalar::Flag &&
               flagTestOf(Each, pointer(Each.Subject)).holds(Heap) == false;
      });
}

llvm::SetVector<LocId> PointsTo::reachableByCaller() const {
  const Solution &Out = Here.Out;
  llvm::SetVector<LocId> Objects;
  const auto Add = [&](const Value &V) {
    for (const Target &T : V.Targets)
      Objects.insert(Heap.root(T.Loc));
  };
  Add(Out.Pointers[Out.Code->Returned]);
  // The fields of a parameter that is a copy end with the call.
  llvm::DenseSet<LocId> Copies;
  for (const CopiedParameter &Parameter : Out.Code->ByValue)
    for (const Target &T : Out.Pointers[Parameter.Address].Targets)
      Copies.insert(T.Loc);
  for (const LocId L : Now.all())
    if (Heap.object(L).isVisibleToCaller() && !Copies.contains(Heap.root(L)))
      Objects.insert(Heap.root(L));
  for (size_t Next = 0; Next < Objects.size(); ++Next)
    for (const LocId L : Now.within(Objects[Next]))
      Add(Now.at(L).Held);
  return Objects;
}

void PointsTo::findLost() {
  for (const CopiedParameter &Parameter : Here.Out.Code->ByValue)
    for (const Path &Leaf : Here.Whole.Code.layout(Parameter.Leaves).Pointers)
      for (const Target &T :
           Now.load(Heap.member(pointer(Parameter.Address), Leaf)).Targets) {
        const Object &O = Heap.object(T.Loc);
        if (O.Is == Object::Site && O.Owned == Owner::Program &&
            O.In != Space::Host && !Here.Reachable.contains(Heap.root(T.Loc)) &&
            !Accounted.contains(Heap.root(T.Loc))) {
          Here.Out.Kept.insert(Heap.root(T.Loc));
          Here.Whole.Verdicts.add(
              {Fault::Lost,
               {UseKind::Touch, Space::Unknown, Parameter.Node, 0,
                AccessMode::Unknown, Value::of(T.Loc, T.Trace)}});
        }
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

PointsTo::Summary PointsTo::summarise() {
  const Body &Code = *Here.Out.Code;
  findLost();
  // The caller destroys such a parameter, and so needs to know what it holds.
  for (const CopiedParameter &Parameter : Code.ByValue)
    for (const Target &T : pointer(Parameter.Address).Targets)
      if (Heap.object(T.Loc).isFromCaller())
        Here.Reachable.insert(T.Loc);
  Summary Result{pointer(Code.Returned)};
  for (const LocId Root : Here.Reachable)
    for (const LocId L : Now.within(Root))
      if (const PointerSlot &Slot = Now.at(L); Slot.Written)
        Result.Writes.push_back({L, Slot.Held, Slot.Smashed});
  // An element's slot has all that was stored in its array after it.
  std::stable_partition(
      Result.Writes.begin(), Result.Writes.end(),
      [this](const Summary::Write &W) { return Heap.array(W.Loc) == W.Loc; });
  if (Code.Withdraws) {
    assumeRecycled(Heap, Result.Result);
    for (Summary::Write &W : Result.Writes)
      if (isOfArgument(Heap, W.Loc))
        assumeRecycled(Heap, W.Held);
  }
  return Result;
}

void PointsTo::call(const Summary &Callee, Binding &Bound) {
  for (const Summary::Write &W : Callee.Writes) {
    Value Address = Bound.translate(W.Loc);
    Address.Inexact |= W.Smashed;
    store(Address, Bound.translate(W.Held));
  }
  pointer(Bound.call().Result) = Bound.translate(Callee.Result);
}

} // namespace thrust_tidy::solve
