#include "lib/analysis/solve/Solver.h"
#include "lib/analysis/ir/WellFormed.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace thrust_tidy::solve {

/// Far above real code, which needs a few passes.
static constexpr unsigned MaxPasses = 200;
static constexpr size_t MaxWork = 100'000'000;
/// A call that may run more functions than this is not followed.
static constexpr size_t MaxCandidates = 32;

namespace {

class Solver {
public:
  Solver(World &Whole, FunctionId F, const Body &Code, const Constants &Flags,
         SolveCallee Callees);

  std::optional<Solved> solve();

private:
  using Point = Parts::States;
  struct LoopState {
    Parts::Loops Carried;
    Point Last;
  };

  /// Calls \p Visit with each domain and its part of each of \p Parts.
  template <typename Visitor, typename... Tuples>
  void each(Visitor Visit, Tuples &...Parts) {
    visit(Visit, std::make_index_sequence<std::tuple_size_v<Point>>(),
          Parts...);
  }
  template <typename Visitor, size_t... I, typename... Tuples>
  void visit(Visitor &Visit, std::index_sequence<I...> /*All*/,
             Tuples &...Parts) {
    const auto One = [&](auto Which) {
      Visit(std::get<Which()>(Active.all()), std::get<Which()>(Parts)...);
    };
    (One(std::integral_constant<size_t, I>()), ...);
  }
  template <typename AnyFact> void broadcast(const AnyFact &F) {
    each([&](auto &D) { D.apply(F); });
  }
  Point save() {
    return std::apply([](auto &...D) { return Point(D.Now...); }, Active.all());
  }
  void restore(const Point &At) {
    each([](auto &D, const auto &State) { D.Now = State; }, At);
  }
  /// Adds the present state to \p Into. Traces are kept from the earlier path.
  void mergeInto(std::optional<Point> &Into);
  void setSerial(unsigned Step) {
    Here.Serial = int64_t{Here.Out.Function} << 32 | Step;
  }

  bool pass();
  bool enter(unsigned Number, const std::optional<Point> &Arrived);
  bool leave(unsigned Number, const Point &Start,
             std::vector<std::optional<Point>> &Arrived,
             const llvm::DenseMap<unsigned, Point> &Heads);
  void apply(const Fact &F, unsigned Number);
  void expose(const Value &Pointer, bool Writable, NodeId At);
  llvm::SmallVector<FunctionId> candidates(const Call &F);
  void callUnseen(const Call &F, unsigned Number);
  void call(const Call &F, unsigned Number);
  void applyEffects(const Summary &Callee, Binding &Bound);
  Summary summarise();

  const Body &Code;
  SolveCallee Callees;
  Workspace Here;
  Domains Active{Here};
  /// The step at which each block begins.
  std::vector<unsigned> Steps;
  std::map<unsigned, LoopState> Loops;
  llvm::DenseSet<unsigned> LoopHeads;
  bool Reached = true;
  bool Interferes = false;
  llvm::MapVector<std::pair<LocId, unsigned>, NodeId> Escaped;
};

} // namespace

Solver::Solver(World &Whole, FunctionId F, const Body &Code,
               const Constants &Flags, SolveCallee Callees)
    : Code(Code), Callees(Callees), Here{Whole, Flags, {F, &Code}} {
  Here.Out.Pointers.resize(Code.Registers, Value::unknown());
  Here.Out.Pointers[NullReg] = {};
  Here.Out.Terms.resize(Code.Registers);
  Here.Out.Terms[NullReg] = Whole.Terms.make({Term::Null});
  Here.Out.Holding.resize(Code.Blocks.size());
  unsigned Step = 0;
  for (const auto [Number, Each] : llvm::enumerate(Code.Blocks)) {
    Steps.push_back(std::exchange(Step, Step + 1 + Each.Facts.size()));
    for (const Edge &E : Each.Edges)
      if (E.To <= Number)
        LoopHeads.insert(E.To);
  }
}

std::optional<Solved> Solver::solve() {
  const Point Entry = save();
  const auto Run = [&](Pass Stage) {
    Here.Stage = Stage;
    restore(Entry);
    return pass();
  };
  for (unsigned Passes = 0; !LoopHeads.empty() && Run(Pass::Iterating);
       ++Passes)
    if (Passes == MaxPasses || Here.Work > MaxWork)
      return std::nullopt;
  if (!LoopHeads.empty() && Active.Lives.hasFreed())
    Run(Pass::Repeating);
  Run(Pass::Final);
  if (Here.Work > MaxWork)
    return std::nullopt;
  Summary Effects = summarise();
  return Solved{std::move(Effects), std::move(Here.Out)};
}

void Solver::mergeInto(std::optional<Point> &Into) {
  if (Into) {
    const Point Later = save();
    restore(*Into);
    each([](auto &D, const auto &Other) { D.join(Other); }, Later);
  }
  Into = save();
}

/// Sets the state at the start of a block; false if nothing leads there.
bool Solver::enter(unsigned Number, const std::optional<Point> &Arrived) {
  const auto Loop = Loops.find(Number);
  if (Loop == Loops.end() && !Arrived)
    return false;
  restore(Arrived ? *Arrived : Loop->second.Last);
  // Its joins must not give the symbols of those that lead to it.
  Here.Serial = ~(int64_t{Here.Out.Function} << 32 | (Steps[Number] + 1));
  if (Loop != Loops.end())
    each(
        [&](auto &D, const auto &Carried) {
          D.enterLoop(Carried, Code.Blocks[Number].Loop);
        },
        Loop->second.Carried);
  return true;
}

/// Follows the edges of a block; returns whether a loop needs another pass.
bool Solver::leave(unsigned Number, const Point &Start,
                   std::vector<std::optional<Point>> &Arrived,
                   const llvm::DenseMap<unsigned, Point> &Heads) {
  const Point End = save();
  bool Grew = false;
  for (const auto [Choice, Next] : llvm::enumerate(Code.Blocks[Number].Edges)) {
    setSerial(Steps[Next.To]);
    if (Next.Unwinds && Next.To > Number) {
      restore(Start);
      mergeInto(Arrived[Next.To]);
    }
    restore(End);
    bool IsTaken = Reached;
    each([&, Choice = Choice](auto &D) {
      IsTaken = IsTaken && D.follow(Number, Choice);
    });
    if (IsTaken && Next.To > Number)
      mergeInto(Arrived[Next.To]);
    if (!IsTaken || Next.To > Number || Here.Stage != Pass::Iterating)
      continue;
    // A jump into a loop can come back to a head that nothing else has reached.
    const auto Head = Heads.find(Next.To);
    Grew |= Head == Heads.end();
    LoopState &Loop =
        Loops.try_emplace(Next.To, LoopState{{}, End}).first->second;
    each([&](auto &D, auto &Carried,
             const auto &Before) { Grew |= D.closeLoop(Carried, Before); },
         Loop.Carried, Head == Heads.end() ? End : Head->second);
    Loop.Last = save();
  }
  restore(End);
  return Grew;
}

/// Runs every block once; returns whether a loop needs another pass.
bool Solver::pass() {
  std::vector<std::optional<Point>> Arrived(Code.Blocks.size());
  llvm::DenseMap<unsigned, Point> Heads;
  Arrived[0] = save();
  bool Grew = false;
  for (const auto [Number, Each] : llvm::enumerate(Code.Blocks)) {
    Reached = Here.Work <= MaxWork &&
              enter(Number, std::exchange(Arrived[Number], std::nullopt));
    if (!Reached)
      continue;
    const Point Start = save();
    if (LoopHeads.contains(Number))
      Heads.try_emplace(Number, Start);
    if (Here.Stage == Pass::Final)
      Here.Out.Holding[Number] = Active.Tests.Now;
    for (size_t Index = 0; Reached && Index < Each.Facts.size(); ++Index) {
      setSerial(Steps[Number] + 1 + Index);
      Here.Now = {unsigned(Number), unsigned(Index)};
      apply(Each.Facts[Index], Number);
    }
    Here.Work += Each.Facts.size();
    Grew |= leave(Number, Start, Arrived, Heads);
  }
  return Grew;
}

void Solver::apply(const Fact &F, unsigned Number) {
  std::visit([this](const auto &Each) { broadcast(Each); }, F);
  if (const auto *Handed = std::get_if<Escape>(&F))
    expose(Here.Out.Pointers[Handed->Pointer], Handed->Writable, Handed->Node);
  else if (const auto *Site = std::get_if<Call>(&F))
    call(*Site, Number);
  Interferes |= std::holds_alternative<Interfere>(F);
}

void Solver::expose(const Value &Pointer, bool Writable, NodeId At) {
  for (const Exposed &Each : Active.Pointers.reach(Pointer, Writable, At)) {
    ++Here.Work;
    broadcast(Each);
    if (Here.Stage == Pass::Final)
      Escaped.insert({{Each.Loc, Each.Writable}, At});
  }
}

/// All the functions that \p F may run; none if they are not known.
llvm::SmallVector<FunctionId> Solver::candidates(const Call &F) {
  if (F.IsVirtual)
    return Here.Whole.Code.overriders(F.Callee);
  if (!F.Through)
    return {F.Callee};
  llvm::SmallVector<FunctionId> All;
  for (const Target &T : Here.Out.Pointers[*F.Through].Targets) {
    const Object &O = Here.Whole.Heap.object(T.Loc);
    const Body *Callee = O.Is == Object::Function
                             ? Here.Whole.Code.body(FunctionId(O.Id))
                             : nullptr;
    if (!Callee || Callee->Runs != (F.Crosses ? Side::Device : Code.Runs))
      return {};
    All.push_back(FunctionId(O.Id));
  }
  return All;
}

void Solver::applyEffects(const Summary &Callee, Binding &Bound) {
  if (Callee.Interferes)
    broadcast(Interfere{Bound.call().Node});
  Interferes |= Callee.Interferes;
  for (const Exposed &Each : Callee.Escapes) {
    const Value Pointer = Bound.translate(Each.Loc);
    Active.Uses.handOver(Pointer);
    expose(Pointer, Each.Writable, Each.Node);
  }
  for (const Target &Freed : Callee.of<Lifetimes>().Frees)
    Active.Pointers.account(Bound.translate(Freed.Loc));
  each(Match{[](Demands & /*Replayed*/, const Demands::Summary & /*Before*/) {},
             [&](auto &D, const auto &Its) { D.call(Its, Bound); }},
       Callee.Effects);
}

void Solver::callUnseen(const Call &F, unsigned Number) {
  Here.Out.Pointers[F.Result] = Value::unknown();
  for (const Passed &Each : F.Arguments)
    apply(Escape{Each.Value, Each.Writable, F.Node}, Number);
  apply(Interfere{F.Node}, Number);
}

void Solver::call(const Call &F, unsigned Number) {
  Memory &Heap = Here.Whole.Heap;
  Constants Flags;
  for (const auto [Position, Each] : llvm::enumerate(F.Arguments))
    if (const Value &Given = Here.Out.Pointers[Each.Value];
        Given.isExact() && Heap.object(Given.Targets[0].Loc).isConstant())
      Flags.emplace_back(Position, Given.Targets[0].Loc);
  const llvm::SmallVector<FunctionId> Functions = candidates(F);
  llvm::SmallVector<const Solved *> Targets;
  if (Functions.size() <= MaxCandidates)
    for (const FunctionId Each : Functions)
      Targets.push_back(Callees(Each, Flags));
  if (Targets.empty() || llvm::is_contained(Targets, nullptr))
    return callUnseen(F, Number);
  const auto Summaries = llvm::map_to_vector(
      Targets, [](const Solved *Each) { return &Each->Effects; });

  CallSite Site{&F,
                nullptr,
                Number,
                Here.Serial,
                Active.Pointers.Now,
                Active.Sizes.Now,
                Functions.size() > 1};
  Binding Bound(Heap, Here.Whole.Terms, Here.Out, Site);
  if (Here.Stage == Pass::Final)
    for (const Solved *Each : Targets) {
      Solution &Out = Here.Out;
      Out.Calls.emplace_back(Site).Callee = &Each->Inside;
      Out.CallDepth = std::max(Out.CallDepth, Each->Inside.CallDepth + 1);
      Out.CallsBeneath =
          llvm::SaturatingAdd(Out.CallsBeneath, Each->Inside.CallsBeneath, 1U);
    }
  if (F.IsDetached) {
    Active.Uses.call(Summaries[0]->of<Demands>(), Bound);
    return callUnseen(F, Number);
  }
  // A kernel that traps does not stop its caller.
  Reached = F.Crosses || llvm::any_of(Summaries, [](const Summary *S) {
              return S->Returns;
            });
  if (Summaries.size() == 1) {
    Active.Uses.call(Summaries[0]->of<Demands>(), Bound);
    return applyEffects(*Summaries[0], Bound);
  }
  llvm::SmallVector<const Demands::Summary *> Uses;
  for (const Summary *Each : Summaries)
    Uses.push_back(&Each->of<Demands>());
  Active.Uses.call(Active.Uses.shared(Uses), Bound);
  const Point Before = save();
  std::optional<Point> After;
  Value Result;
  const TermId Unknown = Here.Out.Terms[F.Result];
  for (const Summary *Each : Summaries)
    if (Each->Returns) {
      restore(Before);
      applyEffects(*Each, Bound);
      Result.join(Here.Out.Pointers[F.Result]);
      mergeInto(After);
    }
  Here.Out.Pointers[F.Result] = Result;
  Here.Out.Terms[F.Result] = Unknown;
}

Summary Solver::summarise() {
  Summary Result{Reached, Interferes && Reached};
  if (!Reached) {
    std::get<Demands::Summary>(Result.Effects) = Active.Uses.summarise();
    return Result;
  }
  Here.Reachable = Active.Pointers.reachableByCaller();
  each([](auto &D, auto &Its) { Its = D.summarise(); }, Result.Effects);
  const Memory &Heap = Here.Whole.Heap;
  for (const auto &[Place, At] : Escaped)
    if (Heap.object(Place.first).isVisibleToCaller() ||
        (Heap.object(Place.first).isTracked() &&
         Here.Reachable.contains(Heap.root(Place.first))))
      Result.Escapes.push_back({Place.first, Place.second != 0, At});
  return Result;
}

std::optional<Solved> solveFunction(World &Whole, FunctionId F,
                                    const Body &Code, const Constants &Flags,
                                    SolveCallee Callees) {
  assert(isWellFormed(Code) && "lowering and linking keep the facts whole");
  return Solver(Whole, F, Code, Flags, Callees).solve();
}

} // namespace thrust_tidy::solve
