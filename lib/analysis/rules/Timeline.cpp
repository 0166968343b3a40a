#include "lib/analysis/rules/Timeline.h"
#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/ir/Valuation.h"
#include "lib/analysis/rules/Scratch.h"

namespace thrust_tidy::rules {

static constexpr size_t MaxListedCalls = 512;

Timeline::Timeline(const Solution &Root, Inspector &Program)
    : Program(Program) {
  add({{&Root}});
}

void Timeline::add(Entry Outer) {
  IsPartial |=
      ++Activations > MaxListedCalls || Outer.At.Inside->Code->Captures;
  const Solution &Inside = *Outer.At.Inside;
  Outer.Way.emplace_back(Inside.Code, Moment());
  for (const auto [Number, Each] : llvm::enumerate(Inside.Code->Blocks))
    for (size_t Index = 0;
         !IsPartial && Inside.Holding[Number] && Index < Each.Facts.size();
         ++Index) {
      Outer.Way.back().second = {unsigned(Number), unsigned(Index)};
      const auto *Does = std::get_if<Use>(&Each.Facts[Index]);
      const auto *Calls = std::get_if<Call>(&Each.Facts[Index]);
      bool IsSeen =
          !Calls && !std::holds_alternative<Interfere>(Each.Facts[Index]);
      if (Does && needsLife(Does->Kind) && Does->Kind != UseKind::Release &&
          !isInQuery(*Does, Outer.At, Program))
        Entries.push_back({Outer.At, Outer.Way, Does,
                           Program.pointer(Outer.At, Does->Pointer),
                           Outer.Kernel});
      for (const CallSite &Site :
           Calls ? llvm::ArrayRef(Inside.Calls) : llvm::ArrayRef<CallSite>())
        if (Site.Fact == Calls) {
          const Context Callee = Program.enter(Outer.At, Site);
          add({Callee,
               Outer.Way,
               nullptr,
               {},
               Calls->Crosses ? Callee : Outer.Kernel});
          IsSeen =
              !Site.Callee->Code->IsPartial && !Site.Callee->Code->HasAssembly;
          if (!IsSeen)
            for (const Passed &Given : Calls->Arguments)
              Entries.push_back({Outer.At, Outer.Way, nullptr,
                                 Program.pointer(Outer.At, Given.Value),
                                 Outer.Kernel});
        }
      if (!IsSeen)
        Entries.push_back(
            {Outer.At, Outer.Way, nullptr, Value::unknown(), Outer.Kernel});
    }
}

bool Timeline::mayPrecede(const Body &Code, Moment First, Moment Second) {
  const auto [Known, IsNew] = Later.try_emplace({&Code, First.Block});
  if (IsNew)
    Known->second = blocksAfter(Code, First.Block);
  return Known->second[Second.Block] ||
         (First.Block == Second.Block && First.Index < Second.Index);
}

bool Timeline::mayPrecede(const Entry &First, const Entry &Second) {
  for (const auto [A, B] : llvm::zip(First.Way, Second.Way)) {
    if (A.first != B.first || mayPrecede(*A.first, A.second, B.second))
      return true;
    if (A.second.Block != B.second.Block || A.second.Index != B.second.Index)
      return false;
  }
  return First.Way.size() != Second.Way.size();
}

/// The position of the innermost function that is on both ways.
static size_t partingOf(const Timeline::Entry &A, const Timeline::Entry &B) {
  size_t Level = 0;
  while (Level + 1 < std::min(A.Way.size(), B.Way.size()) &&
         A.Way[Level + 1].first == B.Way[Level + 1].first &&
         A.Way[Level].second.Block == B.Way[Level].second.Block &&
         A.Way[Level].second.Index == B.Way[Level].second.Index)
    ++Level;
  return Level;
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

bool Timeline::runsInFirstTurn(const Entry &E) {
  llvm::SmallVector<NodeId> Around;
  for (const auto &[Code, At] : E.Way) {
    if (Code->Runs == Side::Device)
      break;
    if (!runsInEachTurn(*Code, Program.loopsOf(*Code), At.Block,
                        /*ToExit=*/Code != E.Way.front().first))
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

} // namespace thrust_tidy::rules
