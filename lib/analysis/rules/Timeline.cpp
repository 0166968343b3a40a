#include "lib/analysis/rules/Timeline.h"
#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/ir/Valuation.h"
#include "lib/analysis/rules/Scratch.h"

namespace thrust_tidy::rules {

static constexpr size_t MaxListedCalls = 512;
/// Each pointer is translated once for each call on the way to it.
static constexpr size_t MaxListedDepth = 24;

bool Timeline::canList(const Solution &Root) {
  return Root.CallsBeneath < MaxListedCalls && Root.CallDepth <= MaxListedDepth;
}

Timeline::Timeline(const Solution &Root, Inspector &Program)
    : Program(Program) {
  assert(canList(Root) && "the list may be of exponential length");
  add({{&Root}});
}

static bool concernsGraph(Order::Kind Does) {
  return llvm::is_contained({Order::BeginCapture, Order::EndCapture,
                             Order::CopyGraph, Order::LaunchGraph,
                             Order::ChangeGraph},
                            Does);
}

void Timeline::add(Entry Outer) {
  const Solution &Inside = *Outer.At.Inside;
  const auto List = [&](const Use *Does, Value Pointer) {
    Entry &New = Entries.emplace_back(Outer);
    New.Does = Does;
    New.Pointer = std::move(Pointer);
  };
  const auto Enter = [&](const Call &Fact) {
    bool IsSeen = false;
    for (const CallSite &Site : Inside.Calls)
      if (Site.Fact == &Fact) {
        Entry Inner = Outer;
        Inner.At = Program.enter(Outer.At, Site);
        Inner.Kernel = Fact.Crosses ? Inner.At : Outer.Kernel;
        add(std::move(Inner));
        IsSeen =
            !Site.Callee->Code->IsPartial && !Site.Callee->Code->HasAssembly;
        if (!IsSeen)
          for (const Passed &Given : Fact.Arguments)
            List(nullptr, Program.pointer(Outer.At, Given.Value));
      }
    if (!IsSeen)
      List(nullptr, Value::unknown());
  };
  const auto Add =
      Match{[&](const Use &F) {
              if (needsLife(F.Kind) && F.Kind != UseKind::Release &&
                  !isInQuery(F, Outer.At, Program))
                List(&F, Program.pointer(Outer.At, F.Pointer));
            },
            Enter,
            [&](const Interfere & /*F*/) { List(nullptr, Value::unknown()); },
            [&](const Enqueue &F) {
              Outer.Queue = Program.term(Outer.At, F.Stream);
              Outer.IsNode = F.IsNode;
            },
            [&](const Submit & /*F*/) {
              Outer.Queue = NoTerm;
              Outer.IsNode = false;
            },
            [&](const Order &F) {
              if (!Outer.Kernel && concernsGraph(F.Does))
                GraphCalls.push_back({Outer, &F});
              // Its kernels follow the pointers that memory holds by then.
              if (F.Does == Order::LaunchGraph)
                List(nullptr, Value::unknown());
            },
            [](const auto & /*Other*/) {}};
  Outer.Way.emplace_back(Inside.Code, Moment());
  for (const auto [Number, Each] : llvm::enumerate(Inside.Code->Blocks))
    for (size_t Index = 0; Inside.Holding[Number] && Index < Each.Facts.size();
         ++Index) {
      Outer.Way.back().second = {unsigned(Number), unsigned(Index)};
      std::visit(Add, Each.Facts[Index]);
    }
}

bool Timeline::mayPrecede(const Body &Code, Moment First, Moment Second) {
  const auto [Known, IsNew] = Later.try_emplace({&Code, First.Block});
  if (IsNew)
    Known->second = blocksAfter(Code, First.Block);
  return Known->second[Second.Block] ||
         (First.Block == Second.Block && First.Index < Second.Index);
}

/// The position of the innermost function that is on both ways.
static size_t partingOf(const Timeline::Entry &A, const Timeline::Entry &B) {
  size_t Level = 0;
  while (Level + 1 < std::min(A.Way.size(), B.Way.size()) &&
         A.Way[Level + 1].first == B.Way[Level + 1].first &&
         A.Way[Level].second == B.Way[Level].second)
    ++Level;
  return Level;
}

bool Timeline::mayPrecede(const Entry &First, const Entry &Second) {
  const size_t Level = partingOf(First, Second);
  for (const size_t Each : llvm::seq(Level + 1))
    if (mayPrecede(*First.Way[Each].first, First.Way[Each].second,
                   Second.Way[Each].second))
      return true;
  // One call may run either of two functions, or one that is seen only in part.
  return First.Way[Level].second == Second.Way[Level].second &&
         Level + 1 < std::max(First.Way.size(), Second.Way.size());
}

bool Timeline::follows(const Entry &First, const Entry &Second) {
  const size_t Level = partingOf(First, Second);
  const auto [Code, A] = First.Way[Level];
  const Moment B = Second.Way[Level].second;
  return A.Block == B.Block
             ? A.Index > B.Index
             : !precedesInTurn(*Code, Program.loopsOf(*Code), A.Block, B.Block);
}

bool Timeline::dominates(const Entry &First, const Entry &Second) {
  const size_t Level = partingOf(First, Second);
  const auto [Code, A] = First.Way[Level];
  const Moment B = Second.Way[Level].second;
  return (A.Block == B.Block ? A.Index < B.Index
                             : ir::dominates(*Code, A.Block, B.Block)) &&
         llvm::all_of(llvm::drop_begin(First.Way, Level + 1),
                      [](const auto &Step) {
                        return ir::dominates(*Step.first, Step.second.Block,
                                             Step.first->Blocks.size() - 1);
                      });
}

bool Timeline::leadsTo(const Entry &First, const Entry &Second) {
  const size_t Level = partingOf(First, Second);
  unsigned From = First.Way[Level].second.Block;
  for (const auto &[Code, At] : llvm::drop_begin(Second.Way, Level)) {
    const llvm::ArrayRef<unsigned> Meets = Program.meetsOf(*Code);
    if (Code->Runs == Side::Host && !alwaysLeadsTo(Meets, From, At.Block) &&
        !alwaysLeadsTo(Meets, From,
                       entryOfTurns(*Code, Program.loopsOf(*Code), At.Block)))
      return false;
    From = 0;
  }
  return true;
}

bool Timeline::runsInFirstTurn(const Entry &E) {
  llvm::SmallVector<NodeId> Around;
  for (const auto &[Code, At] : E.Way) {
    if (Code->Runs == Side::Device)
      break;
    if (const unsigned Entered =
            entryOfTurns(*Code, Program.loopsOf(*Code), At.Block);
        Entered == NoBlock ||
        (Code != E.Way.front().first &&
         !alwaysLeadsTo(Program.meetsOf(*Code), 0, Entered)))
      return false;
    for (const auto [Head, Inside] : llvm::enumerate(Program.loopsOf(*Code)))
      if (!Inside.empty() && Inside[At.Block])
        Around.push_back(Code->Blocks[Head].Loop);
  }
  // An inner loop may have no turn at all in the first of the outer.
  Valuation First(Program.Terms, /*IsLate=*/false);
  First.ChoosesInCallees = true;
  return llvm::none_of(
      Program.conditions(E.At, E.Way.back().second.Block),
      [&](const Condition &Test) {
        const std::optional<int64_t> Number = First(Test.Subject);
        return Number && (*Number == Test.Value) != Test.Equal &&
               !Program.Terms.mentions(Test.Subject, [&](const Term &T) {
                 return T.Is == Term::Merged && T.Node &&
                        !llvm::is_contained(Around, T.Node);
               });
      });
}

bool Timeline::repeatsBefore(const Entry &First, const Entry &Second) {
  const size_t Level = partingOf(First, Second);
  const auto [Code, A] = First.Way[Level];
  const unsigned Stop = Second.Way[Level].second.Block;
  return (A.Block != Stop && blocksAfter(*Code, A.Block, Stop)[A.Block]) ||
         llvm::any_of(
             llvm::drop_begin(First.Way, Level + 1), [&](const auto &Step) {
               return mayPrecede(*Step.first, Step.second, Step.second);
             });
}

bool Timeline::repeats(const Entry &E) { return mayPrecede(E, E); }

const Timeline::GraphCall *Timeline::next(const Entry &E, Order::Kind Does,
                                          TermId Graph) {
  for (const GraphCall &Each : GraphCalls)
    if (Each.Fact->Does == Does && mayPrecede(E, Each.Where) &&
        !follows(E, Each.Where) &&
        (!Graph ||
         Program.Terms.isEqual(
             Graph, Program.term(Each.Where.At, Does == Order::CopyGraph
                                                    ? Each.Fact->Stream
                                                    : Each.Fact->Other))))
      return &Each;
  return nullptr;
}

const Timeline::GraphCall *Timeline::captureOf(const Entry &E) {
  for (const GraphCall &Each : GraphCalls)
    if (Each.Fact->Does == Order::BeginCapture && mayPrecede(Each.Where, E) &&
        !follows(Each.Where, E))
      if (const GraphCall *End = next(Each.Where, Order::EndCapture);
          !End || !mayPrecede(End->Where, E) || follows(End->Where, E))
        return &Each;
  return nullptr;
}

const Timeline::Entry *Timeline::firstRunOf(const Entry &E) {
  if (!E.IsNode && !captureOf(E))
    return &E;
  const auto MadeBy = [&](const GraphCall *Maker) {
    return Maker ? Program.term(Maker->Where.At, Maker->Fact->Made) : NoTerm;
  };
  const TermId Graph = E.IsNode ? E.Queue : MadeBy(next(E, Order::EndCapture));
  const TermId Runnable =
      Graph ? MadeBy(next(E, Order::CopyGraph, Graph)) : NoTerm;
  const GraphCall *Launch =
      Runnable ? next(E, Order::LaunchGraph, Runnable) : nullptr;
  const GraphCall *Change = next(E, Order::ChangeGraph);
  return Launch && !(Change && mayPrecede(Change->Where, Launch->Where)) &&
                 !Program.isRuledOut(Launch->Where.At,
                                     Launch->Where.Way.back().second.Block)
             ? &Launch->Where
             : nullptr;
}

bool Timeline::areCapturedInOrder(const Entry &First, const Entry &Second) {
  return !First.IsNode && Program.Terms.isEqual(First.Queue, Second.Queue) &&
         captureOf(First) && captureOf(First) == captureOf(Second) &&
         !mayPrecede(Second, First);
}

} // namespace thrust_tidy::rules
