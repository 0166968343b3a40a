#include "lib/analysis/solve/Demands.h"
#include <set>

namespace thrust_tidy::solve {

/// A use that depends on more flags than this is not followed.
static constexpr size_t MaxFlagTests = 4;
/// Below so many calls one use stands for those that are like it, so that a
/// chain of calls does not gather them all at each link.
static constexpr unsigned MaxSeparateDepth = 32;

static std::optional<int64_t> constantIn(const Memory &Heap,
                                         const Value &Flag) {
  if (!Flag.isExact())
    return std::nullopt;
  const Object &O = Heap.object(Flag.Targets[0].Loc);
  return O.Is == Object::Constant ? std::optional<int64_t>(O.Id) : std::nullopt;
}

void Demands::apply(const Use &F) {
  if (Here.Stage == Pass::Iterating || F.Kind == UseKind::Invoke ||
      pointer(F.Scratch).Targets.empty())
    return;
  Demand U{F.Kind, F.Needs, F.Node, F.Part, F.Mode, pointer(F.Pointer)};
  if (F.Kind == UseKind::DirectedCopy) {
    U.Needs = sideOfCopy(constantIn(Heap, pointer(F.CopyKind)), F.Mode);
  } else if (F.PointerMode) {
    const FlagTest Mode{pointer(F.PointerMode), true, F.Needs == Space::Device};
    const std::optional<bool> Holds = Mode.holds(Heap);
    if (!Holds.value_or(Mode.Flag.Targets.size() == 1 &&
                        Heap.object(Mode.Flag.Targets[0].Loc).isFromCaller()))
      return;
    if (!Holds)
      U.FlagTests.push_back(Mode);
  }
  demand(std::move(U));
}

void Demands::handOver(const Value &Pointer) {
  if (Now && isFinal())
    demand({UseKind::Unseen, Space::Unknown, NoNode, 0, AccessMode::Unknown,
            Pointer});
}

void Demands::demand(Demand U) {
  ++Here.Work;
  Judge &Verdicts = Here.Whole.Verdicts;
  const bool OnDevice = Here.Out.Code->Runs == Side::Device;
  // The launch has to say which member of a functor is the container.
  const bool KeepsField = OnDevice && U.Kind == UseKind::Container;
  bool Undecided = !U.Pointer.Targets.empty();
  for (const Target &T : std::exchange(U.Pointer, {}).Targets) {
    const Object &O = Heap.object(T.Loc);
    Undecided &= O.isFromCaller() || (O.isSymbolic() && !KeepsField);
    U.Pointer.add({KeepsField ? T.Loc : Heap.root(T.Loc), T.Trace});
  }
  if (!OnDevice && needsLife(U.Kind) && !U.DependsOnState)
    if (const std::optional<TraceId> End = Lives.endOf(U.Pointer))
      return Verdicts.add({Fault::Dangling, std::move(U), *End});
  // Device code is judged at its launch, which the finding has to name.
  if (!isFinal() || (OnDevice ? !Undecided : !Verdicts.examine(U)))
    return;
  U.Branch = Now;
  U.DependsOnState |= Choices.dependsOnState(Now);
  U.FlagTests.append(Choices.flagTests(Now));
  Pending.push_back(std::move(U));
}

bool Demands::follow(unsigned From, unsigned Choice) {
  const Block &Chooser = Here.Out.Code->Blocks[From];
  if (!Chooser.Selects || !isFinal())
    return true;
  llvm::SmallVector<FlagTest, 1> FlagTests;
  bool HasFlag = false;
  for (const Assume &Each : Chooser.Edges[Choice].Assumed)
    if (Each.Holds == Scalar::Flag) {
      HasFlag = true;
      if (FlagTest Needed = flagTestOf(Each, pointer(Each.Subject));
          !Needed.holds(Heap).has_value())
        FlagTests.push_back(std::move(Needed));
    }
  if (!HasFlag || !FlagTests.empty())
    Now = Choices.take(Now, From, Choice, FlagTests, Chooser.ReadsState);
  return true;
}

/// Keeps one of the uses that a caller would judge alike.
Demands::Summary Demands::summarise() {
  Choices.dropDispatched(Pending, Heap, Here.Whole.Verdicts);
  Summary Result;
  std::set<std::vector<unsigned>> Kept;
  for (Demand &U : Pending) {
    if (U.Kind == UseKind::Unseen)
      continue;
    std::vector<unsigned> Key{unsigned(U.Kind), U.DependsOnState};
    const bool IsDeep = U.Depth > MaxSeparateDepth;
    if (isRepairable(U.Kind) && !IsDeep)
      Key.insert(Key.end(), {U.Node, U.Part});
    if (U.Kind != UseKind::Touch)
      Key.insert(Key.end(), {unsigned(U.Needs), U.Crossed.Call});
    for (const Target &T : U.Pointer.Targets)
      Key.push_back(T.Loc);
    const bool IsCovered = Kept.count(Key) != 0;
    for (const FlagTest &G : U.FlagTests) {
      Key.insert(Key.end(), {~0U, G.Equal, G.Constant});
      for (const Target &T : G.Flag.Targets)
        Key.push_back(T.Loc);
    }
    if (!IsCovered && Kept.insert(std::move(Key)).second)
      Result.Open.push_back(std::move(U));
    else if (IsDeep && isRepairable(U.Kind))
      Here.Whole.Verdicts.abandon(U);
  }
  return Result;
}

bool Demands::passFlagTests(Demand &U, Binding &Bound) {
  bool Known = true;
  for (FlagTest &G : std::exchange(U.FlagTests, {})) {
    G.Flag = Bound.translate(G.Flag);
    const std::optional<bool> Holds = G.holds(Heap);
    if (Holds == false)
      return false;
    if (Holds || llvm::is_contained(U.FlagTests, G))
      continue;
    Known &= G.Flag.Targets.size() == 1 &&
             Heap.object(G.Flag.Targets[0].Loc).isSymbolic();
    U.FlagTests.push_back(std::move(G));
  }
  Known &= U.FlagTests.size() <= MaxFlagTests;
  if (!Known && isFinal())
    Here.Whole.Verdicts.abandon(U);
  return Known;
}

void Demands::replay(Demand U, Binding &Bound) {
  const Call &Site = Bound.call();
  const auto *FromCaller =
      llvm::find_if(U.Pointer.Targets, [this](const Target &T) {
        return Heap.object(T.Loc).isFromCaller();
      });
  const bool Depends = FromCaller != U.Pointer.Targets.end();
  const bool OnDevice = Site.Crosses || Here.Out.Code->Runs == Side::Device;
  if ((!Depends && !OnDevice && U.FlagTests.empty()) ||
      !passFlagTests(U, Bound))
    return;
  const LocId Inner = (Depends ? *FromCaller : U.Pointer.Targets[0]).Loc;
  const Passed *Through = Bound.argumentOf(Inner);
  const Object &O = Heap.object(Inner);
  if (!U.EntryIsFinal && O.Is == Object::Parameter && Through && Through->Node)
    std::tie(U.Entry, U.Caller) = std::pair(Through->Node, Site.Node);
  else
    U.EntryIsFinal = true;
  if (Site.Crosses)
    U.Crossed = {Site.Node, Through ? Through->Node : NoNode,
                 Heap.path(Heap.origin(Inner)),
                 O.Is == Object::Input ? Heap.path(O.Source) : Path(),
                 O.Is == Object::Input};
  U.Pointer = Bound.translate(U.Pointer, /*IsUse=*/true);
  ++U.Depth;
  demand(std::move(U));
}

void Demands::call(const Summary &Callee, Binding &Bound) {
  if (Here.Stage != Pass::Iterating)
    for (const Demand &U : Callee.Open)
      replay(U, Bound);
}

/// The position of the argument that \p U dereferences whatever the flags are.
static std::optional<unsigned> accessedArgument(const Memory &Heap,
                                                const Demand &U) {
  if (U.Kind != UseKind::Access || !U.FlagTests.empty() ||
      U.Pointer.Targets.size() != 1)
    return std::nullopt;
  const Object &O = Heap.object(U.Pointer.Targets[0].Loc);
  return O.Is == Object::Parameter ? std::optional(O.Source) : std::nullopt;
}

Demands::Summary
Demands::shared(llvm::ArrayRef<const Summary *> Callees) const {
  Summary Common = *Callees.front();
  for (const Summary *Callee : Callees)
    llvm::erase_if(Common.Open, [&](const Demand &First) {
      const std::optional<unsigned> Position = accessedArgument(Heap, First);
      return !Position || llvm::none_of(Callee->Open, [&](const Demand &U) {
        return U.Needs == First.Needs && accessedArgument(Heap, U) == Position;
      });
    });
  return Common;
}

} // namespace thrust_tidy::solve
