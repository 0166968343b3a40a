#include "lib/analysis/rules/Timeline.h"
#include "lib/analysis/ir/ControlFlow.h"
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
          IsSeen = !Site.Callee->Code->IsPartial;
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

bool Timeline::repeats(const Entry &E) { return mayPrecede(E, E); }

} // namespace thrust_tidy::rules
