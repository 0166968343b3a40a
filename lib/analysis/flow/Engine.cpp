#include "lib/analysis/flow/Engine.h"
#include "lib/analysis/flow/Solver.h"
#include "clang/Basic/Stack.h"

namespace thrust_tidy::flow {

/// Further combinations of flags share the general summary.
static constexpr unsigned MaxVariants = 8;

const Summary *Engine::summary(FunctionId F, Constants Flags) {
  if (!Known.count({F, Flags}) && Variants.lookup(F) >= MaxVariants)
    Flags.clear();
  if (const auto Found = Known.find({F, Flags}); Found != Known.end())
    return Found->second->Result ? &*Found->second->Result : nullptr;
  const Body *Facts = Code.body(F);
  if (!Facts || !Active.insert(F))
    return nullptr;
  Entry &New = Entries.emplace_back(Entry{F, !Flags.empty()});
  Known[{F, Flags}] = &New;
  ++Variants[F];
  clang::runWithSufficientStackSpace(
      [] {}, [&] { New.Result = Solver(*this, *Facts, Flags).solve(); });
  Active.pop_back();
  if (!New.Result)
    Unfinished.push_back(F);
  return New.Result ? &*New.Result : nullptr;
}

void Engine::noteCall(FunctionId F) {
  Called.insert(F);
  Callees[Active.back()].insert(F);
}

/// Those that main or unseen code may run.
llvm::SetVector<FunctionId> Engine::liveFunctions() const {
  llvm::SetVector<FunctionId> Live;
  for (const Entry &E : Entries)
    if (!Code.hasOnlySeenCallers(E.Function))
      Live.insert(E.Function);
  for (size_t Next = 0; Next < Live.size(); ++Next)
    if (const auto Found = Callees.find(Live[Next]); Found != Callees.end())
      Live.insert(Found->second.begin(), Found->second.end());
  return Live;
}

/// \p IsLast is set if no caller has seen \p U, \p IsOpen if some may be
/// unseen.
void Engine::settle(Use U, bool IsLast, bool IsOpen, bool IsLive) {
  // A release has to suit what the seen code allocates, whatever else it gets.
  const Premises Given{IsLive, U.Kind == UseKind::Release};
  if ((IsOpen || Given.OnlySeenStores) && isRepairable(U.Kind)) {
    Spaces &Seen = Verdicts.seen(U.Node, U.Part);
    for (const Target &T : Always.resolve(U.Pointer, {IsLive}).Targets)
      if (T.Loc == UnknownLoc)
        Seen.open();
  }
  const bool OnlyArguments =
      llvm::all_of(U.Pointer.Targets, [this](const Target &T) {
        return Heap.object(T.Loc).Is == Object::Parameter;
      });
  if (U.Kind == UseKind::Touch || U.Kind > UseKind::Register ||
      ((OnlyArguments || U.Kind == UseKind::Container) && !IsLast))
    return;
  // What is wrong for every object is wrong whichever state selects the use.
  const bool InEveryObject =
      llvm::any_of(U.Pointer.Targets, [this](const Target &T) {
        const Object &O = Heap.object(T.Loc);
        return O.isSymbolic() && O.Is != Object::Parameter;
      });
  U.Pointer = Always.resolve(U.Pointer, Given);
  bool Happens = true;
  for (Guard &G : U.Guards) {
    G.Flag = Always.resolve(G.Flag, {IsLive});
    Happens &= InEveryObject ? G.canHold(Heap) : G.holds(Heap) == true;
  }
  U.Guards.clear();
  if (!Happens) {
    if (IsLast)
      Verdicts.abandon(U);
    return;
  }
  // What the callers have passed says more than what any object may hold.
  const Spaces Before = Verdicts.seen(U.Node, U.Part);
  if (IsLast || U.Kind != UseKind::Register)
    Verdicts.examine(U, nullptr);
  if (!IsLast)
    Verdicts.seen(U.Node, U.Part) = Before;
}

void Engine::finish() {
  const llvm::SetVector<FunctionId> Live = liveFunctions();
  for (const Entry &E : Entries) {
    if (!E.Result || Code.body(E.Function)->Runs != Side::Host)
      continue;
    const bool IsRoot = !Called.contains(E.Function);
    const bool IsOpen = !Code.hasOnlySeenCallers(E.Function);
    for (const Use &U : E.Result->Uses) {
      const bool FromCaller =
          llvm::any_of(U.Pointer.Targets, [this](const Target &T) {
            return Heap.object(T.Loc).isFromCaller();
          });
      const bool Passed = FromCaller || !U.Guards.empty();
      settle(U, IsRoot || !Passed, IsOpen && FromCaller,
             Live.contains(E.Function));
    }
  }
}

} // namespace thrust_tidy::flow
