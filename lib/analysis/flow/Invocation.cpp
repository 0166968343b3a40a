#include "lib/analysis/flow/Invocation.h"

namespace thrust_tidy::flow {

/// A use that depends on more flags than this is not followed.
static constexpr size_t MaxGuards = 4;

Value Invocation::translateObject(LocId Root) {
  if (const auto Known = Translated.find(Root); Known != Translated.end())
    return Known->second;
  Object O = Heap.object(Root);
  Value Result = Value::of(Root);
  if (O.Is == Object::Parameter) {
    Result = O.Source < Site.Arguments.size()
                 ? Caller.Regs[Site.Arguments[O.Source].Value]
                 : Value::unknown();
  } else if (O.Is == Object::Input) {
    Value Address = translate(O.Source);
    Address.Inexact |= O.Many;
    Result = Caller.Now.load(Address);
    Result.Inexact |= O.Many;
  } else if (O.Is == Object::Site) {
    O.Id = Node;
    O.Source = Root;
    Result = Value::of(Heap.intern(O));
    if (O.Many)
      Heap.markMany(Result.Targets[0].Loc);
  }
  return Translated[Root] = Result;
}

Value Invocation::translate(LocId L) {
  return Heap.member(translateObject(Heap.root(L)), Heap.path(L));
}

const Call::Argument *Invocation::argumentOf(LocId L) const {
  const Object &O = Heap.object(Heap.origin(L));
  return O.Is == Object::Parameter && O.Source < Site.Arguments.size()
             ? &Site.Arguments[O.Source]
             : nullptr;
}

Value Invocation::translate(const Value &V, bool IsUse) {
  Value Result{{}, V.Inexact};
  for (const Target &Inner : V.Targets) {
    const Value Outer = translate(Inner.Loc);
    const Call::Argument *Through = IsUse ? argumentOf(Inner.Loc) : nullptr;
    const Step Passed{Event::Passed, Through ? Through->Node : 0};
    const bool IsNew = !IsUse && Heap.object(Inner.Loc).Is == Object::Site;
    const Step Returned{Event::Returned, IsNew ? Node : 0};
    for (const Target &T : Outer.Targets)
      Result.add({T.Loc, Heap.extend(Heap.extend(T.Trace, Passed, Inner.Trace),
                                     Returned)});
    Result.Inexact |= Outer.Inexact;
  }
  return Result;
}

bool Invocation::passGuards(Use &U) {
  bool Known = true;
  for (Guard &G : std::exchange(U.Guards, {})) {
    G.Flag = translate(G.Flag);
    const std::optional<bool> Holds = G.holds(Heap);
    if (Holds == false)
      return false;
    if (Holds || llvm::is_contained(U.Guards, G))
      continue;
    Known &= G.Flag.Targets.size() == 1 &&
             Heap.object(G.Flag.Targets[0].Loc).isSymbolic();
    U.Guards.push_back(std::move(G));
  }
  Known &= U.Guards.size() <= MaxGuards;
  if (!Known && Caller.Final)
    Caller.Whole.Verdicts.abandon(U);
  return Known;
}

void Invocation::replay(Use U) {
  const auto *FromCaller =
      llvm::find_if(U.Pointer.Targets, [this](const Target &T) {
        return Heap.object(T.Loc).isFromCaller();
      });
  const bool Depends = FromCaller != U.Pointer.Targets.end();
  if ((!Depends && !runsOnDevice() && U.Guards.empty()) || !passGuards(U))
    return;
  const LocId Inner = (Depends ? *FromCaller : U.Pointer.Targets[0]).Loc;
  const Call::Argument *Through = argumentOf(Inner);
  const Object &O = Heap.object(Inner);
  if (!U.EntryIsFinal && O.Is == Object::Parameter && Through && Through->Node)
    U.Entry = Through->Node;
  else
    U.EntryIsFinal = true;
  if (Site.Crosses)
    U.Crossed = {Node, Through ? Through->Node : 0,
                 Heap.path(Heap.origin(Inner)),
                 O.Is == Object::Input ? Heap.path(O.Source) : Path(),
                 O.Is == Object::Input};
  U.Pointer = translate(U.Pointer, true);
  Caller.use(std::move(U));
}

void Invocation::applyEffects(const Summary &Callee) {
  // All is translated first, because the summary speaks of the old state.
  std::vector<std::pair<Value, Value>> Writes;
  for (const Summary::Write &W : Callee.Writes) {
    Writes.emplace_back(translate(W.Loc), translate(W.Held));
    Writes.back().first.Inexact |= W.Smashed;
  }
  std::vector<Value> Escapes, Frees;
  for (const auto &[L, Writable] : Callee.Escapes)
    Escapes.push_back(translate(L));
  for (const Target &Freed : Callee.Frees)
    Frees.push_back(translate(Freed.Loc));

  for (const LocId Made : Callee.Made)
    Caller.allocate(translate(Made).Targets[0].Loc);
  if (Callee.Interferes)
    Caller.interfere();
  for (const auto [Pointer, Escape] : llvm::zip(Escapes, Callee.Escapes)) {
    Caller.useUnseen(Pointer);
    Caller.escape(Pointer, Escape.second);
  }
  for (const auto &[Address, Held] : Writes)
    Caller.store(Address, Held);
  for (const auto [Pointer, Freed] : llvm::zip(Frees, Callee.Frees))
    Caller.free(Pointer, Heap.extend(Freed.Trace, {Event::Returned, Node}));
  Caller.Work += Writes.size() + Escapes.size();
}

Value Invocation::resultOfAny(llvm::ArrayRef<FunctionId> Candidates) {
  Value Result = Candidates.empty() ? Value::unknown() : Value();
  for (const FunctionId F : Candidates) {
    const Summary *Callee = Caller.Whole.summary(F);
    Result.join(Callee ? translate(Callee->Result) : Value::unknown());
  }
  Result.Inexact = true;
  return Result;
}

Value Invocation::runUnknown(llvm::ArrayRef<FunctionId> Candidates) {
  const Value Result =
      Site.IsVirtual ? resultOfAny(Candidates) : Value::unknown();
  for (const Call::Argument &A : Site.Arguments) {
    Caller.useUnseen(Caller.Regs[A.Value]);
    Caller.escape(Caller.Regs[A.Value], A.Writable);
  }
  Caller.interfere();
  return Result;
}

llvm::SmallVector<FunctionId> Invocation::callees() const {
  if (Site.IsVirtual)
    return Caller.Whole.Code.overriders(Site.Callee);
  if (!Site.Through)
    return {Site.Callee};
  const Value &Pointer = Caller.Regs[*Site.Through];
  llvm::SmallVector<FunctionId> All;
  for (const Target &T : Pointer.Targets) {
    const Object &O = Heap.object(T.Loc);
    const Body *Code =
        O.Is == Object::Function ? Caller.Whole.Code.body(O.Id) : nullptr;
    if (!Code || (Code->Runs == Side::Device) != runsOnDevice())
      return {};
    All.push_back(O.Id);
  }
  return All;
}

/// The position of the argument that \p U dereferences whatever the flags are.
static std::optional<unsigned> accessedArgument(const Memory &Heap,
                                                const Use &U) {
  if (U.Kind != UseKind::Access || !U.Guards.empty() ||
      U.Pointer.Targets.size() != 1)
    return std::nullopt;
  const Object &O = Heap.object(U.Pointer.Targets[0].Loc);
  return O.Is == Object::Parameter ? std::optional(O.Source) : std::nullopt;
}

void Invocation::replayCommonAccesses(llvm::ArrayRef<FunctionId> Candidates) {
  std::vector<Use> Common;
  for (const FunctionId F : Candidates) {
    const Summary *Callee = Caller.Whole.summary(F);
    if (!Callee)
      return;
    if (F == Candidates.front())
      Common.assign(Callee->Uses.begin(), Callee->Uses.end());
    llvm::erase_if(Common, [&](const Use &First) {
      const std::optional<unsigned> Position = accessedArgument(Heap, First);
      return !Position || llvm::none_of(Callee->Uses, [&](const Use &U) {
        return U.Needs == First.Needs && accessedArgument(Heap, U) == Position;
      });
    });
  }
  for (Use &U : Common)
    replay(std::move(U));
}

Value Invocation::run() {
  Constants Flags;
  for (const auto [Position, A] : llvm::enumerate(Site.Arguments)) {
    const Value &Given = Caller.Regs[A.Value];
    if (Given.isExact() && Heap.object(Given.Targets[0].Loc).isConstant())
      Flags.emplace_back(Position, Given.Targets[0].Loc);
    if (Caller.Final)
      Caller.Whole.Always.record(A.Parameter,
                                 Heap.mark(Given, {Event::Passed, A.Node}));
  }
  const llvm::SmallVector<FunctionId> Candidates = callees();
  if (Candidates.size() > 1 && (Caller.Final || Caller.Repeating))
    replayCommonAccesses(Candidates);
  const Summary *Callee =
      Candidates.size() == 1
          ? Caller.Whole.summary(Candidates[0], std::move(Flags))
          : nullptr;
  if (!Callee)
    return runUnknown(Candidates);
  if (Caller.Final)
    Caller.Whole.noteCall(Candidates[0]);
  if (Caller.Final || Caller.Repeating)
    for (const Use &U : Callee->Uses)
      replay(U);
  Value Result = translate(Callee->Result);
  applyEffects(*Callee);
  // A kernel that traps does not stop its caller.
  Caller.Reached = Callee->Returns || Site.Crosses;
  return Result;
}

} // namespace thrust_tidy::flow
