#include "lib/analysis/solve/Engine.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/TimeProfiler.h"

namespace thrust_tidy::solve {

/// Further combinations of flags share the general summary.
static constexpr unsigned MaxVariants = 8;

const Solved *Engine::solve(FunctionId F, Constants Flags) {
  if (!Known.count({F, Flags}) && Variants.lookup(F) >= MaxVariants)
    Flags.clear();
  if (const auto Found = Known.find({F, Flags}); Found != Known.end())
    return *Found->second ? &**Found->second : nullptr;
  const Body *Facts = Code.body(F);
  if (!Facts || !Active.insert(F).second)
    return nullptr;
  std::optional<Solved> &New = Results.emplace_back();
  Known[{F, Flags}] = &New;
  ++Variants[F];
  const auto Callees = [this](FunctionId Callee, const Constants &Given) {
    return solve(Callee, Given);
  };
  clang::runWithSufficientStackSpace(
      [] {}, [&] { New = solveFunction(*this, F, *Facts, Flags, Callees); });
  Active.erase(F);
  if (!New) {
    Unfinished.push_back(F);
    return nullptr;
  }
  if (const Solved *&Kept = Best[F]; !Kept || Flags.empty())
    Kept = &*New;
  return &*New;
}

void Engine::run(llvm::ArrayRef<FunctionId> Entries) {
  const llvm::TimeTraceScope Scope("thrust-tidy solve");
  for (const FunctionId F : Entries)
    solve(F, {});
  for (const std::optional<Solved> &Each : Results)
    if (Each && Best.lookup(Each->Inside.Function) == &*Each)
      Functions.push_back(&*Each);
  settleAll();
}

bool Engine::hasRivalRelease(const Demand &U) const {
  return llvm::any_of(U.Pointer.Targets, [&](const Target &T) {
    const Object &O = Heap.object(T.Loc);
    return O.isSymbolic() && O.Is != Object::Parameter &&
           !Releases.lookup(Always.fieldOf(T.Loc)).within({U.Needs});
  });
}

/// \p IsLast is set if no caller has seen \p U, \p IsOpen if some may be
/// unseen.
void Engine::settle(Demand U, bool IsLast, bool IsOpen, bool IsLive) {
  if (isRepairable(U.Kind) &&
      llvm::any_of(Always.resolve(U.Pointer, {IsLive, Trust::Nothing}).Targets,
                   [](const Target &T) { return T.Loc == UnknownLoc; }) &&
      (IsOpen || U.Kind == UseKind::Release ||
       llvm::none_of(Always.resolve(U.Pointer, {IsLive}).Targets,
                     [](const Target &T) { return T.Loc == UnknownLoc; })))
    Verdicts.seen(U.Node, U.Part).open();
  const bool OnlyArguments =
      llvm::all_of(U.Pointer.Targets, [this](const Target &T) {
        return Heap.object(T.Loc).Is == Object::Parameter;
      });
  const bool Matters = needsSpace(U.Kind) || U.Kind == UseKind::Observe ||
                       U.Kind == UseKind::Register;
  if (!Matters || ((OnlyArguments || U.Kind == UseKind::Container) && !IsLast))
    return;
  // Two kinds of release say that there are two kinds of object.
  if (U.Kind == UseKind::Release && hasRivalRelease(U)) {
    if (IsLast)
      Verdicts.abandon(U);
    return;
  }
  // What is wrong for every object is wrong whichever state selects the use.
  const bool InEveryObject =
      llvm::any_of(U.Pointer.Targets, [this](const Target &T) {
        const Object &O = Heap.object(T.Loc);
        return O.isSymbolic() && O.Is != Object::Parameter;
      });
  // A release has to suit what the seen code allocates, whatever else it gets.
  U.Pointer = Always.resolve(
      U.Pointer,
      {IsLive, U.Kind == UseKind::Release ? Trust::Allocations : Trust::Seen});
  bool Happens = true;
  for (FlagTest &G : U.FlagTests) {
    G.Flag = Always.resolve(G.Flag, {IsLive, Trust::Nothing});
    Happens &= InEveryObject ? G.canHold(Heap) : G.holds(Heap) == true;
  }
  U.FlagTests.clear();
  if (!Happens) {
    if (IsLast)
      Verdicts.abandon(U);
    return;
  }
  // What the callers have passed says more than what any object may hold.
  const Spaces Before = Verdicts.seen(U.Node, U.Part);
  if (IsLast || U.Kind != UseKind::Register)
    Verdicts.examine(U);
  if (!IsLast)
    Verdicts.seen(U.Node, U.Part) = Before;
}

void Engine::settleAll() {
  // The functions that main or unseen code may run.
  llvm::SetVector<unsigned> Live;
  llvm::DenseSet<unsigned> Called;
  llvm::DenseMap<unsigned, std::vector<FunctionId>> Callees;
  for (const std::optional<Solved> &Each : Results) {
    if (!Each)
      continue;
    for (const Demand &U : Each->Effects.of<Demands>().Open)
      for (const Target &T : U.Pointer.Targets)
        if (U.Kind == UseKind::Release && Heap.object(T.Loc).isSymbolic())
          Releases[Always.fieldOf(T.Loc)].add(U.Needs);
    const FunctionId F = Each->Inside.Function;
    if (!Code.hasOnlySeenCallers(F))
      Live.insert(F);
    for (const CallSite &Site : Each->Inside.Calls) {
      Callees[F].push_back(Site.Callee->Function);
      // Of several candidates, a call decides only what they share.
      if (!Site.IsOneOfSeveral)
        Called.insert(Site.Callee->Function);
    }
  }
  for (size_t Next = 0; Next < Live.size(); ++Next)
    for (const FunctionId Callee : Callees[Live[Next]])
      Live.insert(Callee);

  for (const std::optional<Solved> &Each : Results) {
    if (!Each || Each->Inside.Code->Runs != Side::Host)
      continue;
    const FunctionId F = Each->Inside.Function;
    for (const Demand &U : Each->Effects.of<Demands>().Open) {
      const bool FromCaller =
          llvm::any_of(U.Pointer.Targets, [this](const Target &T) {
            return Heap.object(T.Loc).isFromCaller();
          });
      const bool Passed = FromCaller || !U.FlagTests.empty();
      settle(U, !Called.contains(F) || !Passed,
             FromCaller && !Code.hasOnlySeenCallers(F), Live.contains(F));
    }
  }
}

} // namespace thrust_tidy::solve
