// The part of Interpreter that follows calls, branches and loops.

#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/run/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <algorithm>
#include <utility>

namespace thrust_tidy::run {

/// With more open forks in a function, no loop gets more than one exact turn.
static constexpr size_t MaxExactForks = 4;

Interpreter::Route Interpreter::routeTo(NodeId Node, unsigned Innermost,
                                        unsigned At) const {
  Route All{{Node, At}};
  for (; Innermost != 0; Innermost = Scopes[Innermost].Outer)
    All.push_back(Scopes[Innermost]);
  std::reverse(All.begin(), All.end());
  return All;
}

Parting::Parting(llvm::ArrayRef<Scope> A, llvm::ArrayRef<Scope> B) {
  while (A.size() > 1 && B.size() > 1 && A[0].Position == B[0].Position &&
         A[0].Turn == B[0].Turn) {
    A = A.drop_front();
    B = B.drop_front();
  }
  IsReversed =
      std::tie(B[0].Position, B[0].Turn) < std::tie(A[0].Position, A[0].Turn);
  if (A[0].Position == B[0].Position && A[0].Turn != B[0].Turn)
    Loop = A[0].Node;
  const auto IsStep = [](const Scope &Each) { return Each.Turn == 0; };
  First = llvm::find_if(A, IsStep)->Node;
  Second = llvm::find_if(B, IsStep)->Node;
}

void Interpreter::openScope(NodeId Node, unsigned At, unsigned Turn) {
  Scopes.push_back({Node, At, Turn, Within});
  Within = Scopes.size() - 1;
}

const Outline &Interpreter::outlineOf(const solve::Solution &Inside) {
  const Body &Code = *Inside.Code;
  const auto [Entry, IsNew] = Outlined.try_emplace(&Code);
  Outline &Made = Entry->second;
  if (!IsNew)
    return Made;
  Made = {Program.meetsOf(Code),
          Program.loopsOf(Code),
          {0},
          llvm::BitVector(Code.Blocks.size())};
  for (const auto [Number, Each] : llvm::enumerate(Code.Blocks)) {
    Made.Starts.push_back(Made.Starts.back() + Each.Facts.size() + 1);
    Made.HasEvent[Number] = llvm::any_of(
        Each.Facts, [this](const Fact &Any) { return isEvent(Any); });
  }
  for (const solve::CallSite &Site : Inside.Calls)
    if (outlineOf(*Site.Callee).HasEvent.any())
      Made.HasEvent.set(Site.Block);
  return Made;
}

Interpreter::Activation &Interpreter::activate(Context At) {
  Activation &New = Activations.emplace_back(Activation());
  New.At = At;
  New.Ways = &outlineOf(*At.Inside);
  New.Registers.resize(At.Inside->Code->Registers);
  New.Registers[NullReg] = Datum::of(0);
  New.Given.resize(New.Registers.size());
  return New;
}

bool Interpreter::runFunction(Activation &F) {
  const unsigned Exit = F.Ways->Meets.size() - 1;
  const llvm::SaveAndRestore Outer(Within);
  F.Loops.clear();
  F.Guesses.clear();
  F.HasReturned = false;
  const bool Returns = runFrom(F, 0, Exit) && execute(F, Exit);
  if (Returns)
    leaveFunction(F);
  for (const unsigned Each : F.Locals)
    forget(Each);
  return Returns;
}

bool Interpreter::execute(Activation &F, unsigned Block) {
  const std::vector<Fact> &Facts = F.At.Inside->Code->Blocks[Block].Facts;
  StepsLeft -= Facts.size() + 1;
  if (StepsLeft <= 0)
    return false;
  F.HasReturned |= F.At.Inside->Code->Blocks[Block].Return != NoNode;
  unsigned Next = F.Ways->Starts[Block];
  for (const Fact &Each : Facts) {
    Position = ++Next;
    if (const auto *Site = std::get_if<Call>(&Each); !Site)
      step(F, Each);
    else if (!call(F, *Site))
      return false;
  }
  return true;
}

Interpreter::Activation *Interpreter::calleeOf(Activation &F,
                                               const Call &Fact) {
  if (F.Callees.try_emplace(&Fact).second)
    for (const solve::CallSite &Site : F.At.Inside->Calls)
      if (Site.Fact == &Fact && !Site.IsOneOfSeveral &&
          !Site.Callee->Code->IsPartial)
        F.Callees[&Fact] = &activate(Program.enter(F.At, Site));
  return F.Callees[&Fact];
}

bool Interpreter::call(Activation &F, const Call &Fact) {
  F.Registers[Fact.Result] = {};
  Activation *Callee = calleeOf(F, Fact);
  if (!Callee) {
    for (const Passed &Each : Fact.Arguments)
      lose(F.Registers[Each.Value], Each.Writable);
    callUnseen(Fact);
    return true;
  }
  Callee->Arguments.clear();
  for (const Passed &Each : Fact.Arguments)
    Callee->Arguments.push_back(F.Registers[Each.Value]);
  const llvm::SaveAndRestore Outer(Within);
  openScope(Fact.Node, Position, 0);
  if (!runFunction(*Callee))
    return false;
  F.Registers[Fact.Result] =
      Callee->Registers[Callee->At.Inside->Code->Returned];
  return true;
}

/// The blocks that may come next, and from which the function can return.
llvm::SmallVector<unsigned, 2> Interpreter::waysOn(Activation &F,
                                                   unsigned Block) {
  llvm::SmallVector<unsigned, 2> Ways;
  for (const Edge &Way : F.At.Inside->Code->Blocks[Block].Edges)
    if (!Way.Unwinds && F.Ways->Meets[Way.To] != NoBlock &&
        llvm::none_of(Way.Assumed, [&](const Assume &Test) {
          const Datum &Subject = F.Registers[Test.Subject];
          return (Subject.Is != Datum::Unknown || Subject.IsLarge) &&
                 (Subject.Is == Datum::Number && Subject.Value == Test.Value) !=
                     Test.Equal;
        }))
      Ways.push_back(Way.To);
  return Ways;
}

/// Leaves the loops that \p Block is not in, and begins a turn of the one that
/// it heads.
void Interpreter::arrive(Activation &F, unsigned Block) {
  while (!F.Loops.empty() && !F.Ways->Loops[F.Loops.back().Head][Block]) {
    F.Loops.pop_back();
    Within = Scopes[Within].Outer;
  }
  if (F.Ways->Loops[Block].empty())
    return;
  if (F.Loops.empty() || F.Loops.back().Head != Block) {
    F.Loops.push_back({Block, 1, StepsLeft, Events});
  } else {
    Loop &Turning = F.Loops.back();
    Within = Scopes[Within].Outer;
    ++Turning.Turn;
    if (Turning.Kept || cutsShort(F, Turning)) {
      merge(Turning.Kept);
      Now = *Turning.Kept;
    }
  }
  openScope(F.At.Inside->Code->Blocks[Block].Loop, F.Ways->Starts[Block],
            F.Loops.back().Turn);
}

/// Quick if \p Few has few blocks, however large the function is.
static bool hasAny(const llvm::BitVector &Few, const llvm::BitVector &Wanted) {
  return llvm::any_of(Few.set_bits(),
                      [&](unsigned Block) { return Wanted[Block]; });
}

bool Interpreter::leadsToEvent(const Activation &F, unsigned Block,
                               unsigned Way) const {
  const unsigned Meet = F.Ways->Meets[Block];
  if (Way == Meet || F.Ways->HasEvent.none())
    return false;
  llvm::BitVector Passed = blocksAfter(*F.At.Inside->Code, Way, Meet);
  return hasAny(Passed.set(Way).reset(Meet), F.Ways->HasEvent);
}

std::optional<unsigned> Interpreter::guessTurn(Activation &F, unsigned Block,
                                               llvm::ArrayRef<unsigned> Ways,
                                               bool Leaves) {
  if (F.Loops.empty() || Ways.size() != 2)
    return std::nullopt;
  const llvm::BitVector &Inside = F.Ways->Loops[F.Loops.back().Head];
  if (Inside[Ways[0]] == Inside[Ways[1]] || !hasAny(Inside, F.Ways->HasEvent))
    return std::nullopt;
  const bool Stays = ++F.Guesses[Block] <= 2;
  if (!Stays)
    F.Guesses.erase(Block);
  return Stays || Leaves ? std::optional(Ways[Inside[Ways[1]] == Stays])
                         : std::nullopt;
}

bool Interpreter::runFrom(Activation &F, unsigned Block, unsigned Stop) {
  while (Block != Stop) {
    const auto IsHere = [&](const Fork &Open) { return Open.Block == Block; };
    if (const auto Open = llvm::find_if(llvm::reverse(F.Forks), IsHere);
        Open != F.Forks.rend() &&
        (F.Forks.size() > MaxExactForks ||
         size_t(llvm::count_if(F.Forks, IsHere)) >= ExactTurns)) {
      merge(Open->Again);
      return false;
    }
    arrive(F, Block);
    if (!execute(F, Block))
      return false;
    const llvm::SmallVector<unsigned, 2> Ways = waysOn(F, Block);
    if (Ways.empty())
      return false;
    const std::optional<unsigned> Way =
        Ways.size() == 1 ? Ways[0] : guess(F, Block, Ways);
    if (!Way && !fork(F, Block))
      return false;
    Block = Way.value_or(F.Ways->Meets[Block]);
  }
  return true;
}

/// Follows each way to where they meet. In a loop, it does so until the state
/// tells no less.
bool Interpreter::fork(Activation &F, unsigned Block) {
  F.Forks.push_back({Block});
  ++Doubts;
  const std::vector<Loop> Loops = F.Loops;
  const unsigned Outer = Within;
  std::optional<Cells> Start = Now, Met;
  for (bool Repeats = true; Repeats;) {
    for (const unsigned Way : waysOn(F, Block)) {
      StepsLeft -= Now.size() / 16;
      Now = *Start;
      if (runFrom(F, Way, F.Ways->Meets[Block]))
        merge(Met);
      leaveWay(F.Forks.back().Again.has_value());
      F.Loops = Loops;
      Within = Outer;
    }
    std::optional<Cells> Again =
        std::exchange(F.Forks.back().Again, std::nullopt);
    Repeats = Again.has_value();
    if (Repeats) {
      Now = *Start;
      merge(Again);
      Now = std::move(*Again);
      Repeats = execute(F, Block) && merge(Start);
      leaveWay(/*Repeats=*/true);
    }
  }
  --Doubts;
  F.Forks.pop_back();
  if (Met)
    Now = std::move(*Met);
  return Met && StepsLeft > 0;
}

bool Interpreter::merge(std::optional<Cells> &Into) {
  if (!Into) {
    Into = Now;
    return true;
  }
  StepsLeft -= Now.size() / 8;
  bool Changed = false;
  auto New = Now.begin();
  for (auto &[Address, Held] : *Into) {
    for (; New != Now.end() && precedes(New->Address, Address); ++New)
      expose(New->Held);
    if (const Datum Other =
            New != Now.end() && New->Address == Address ? New++->Held : Datum();
        !(Other == Held)) {
      const Datum Both = either(Held, Other);
      Changed |= !(std::exchange(Held, Both) == Both);
    }
  }
  for (; New != Now.end(); ++New)
    expose(New->Held);
  llvm::erase_if(*Into,
                 [](const Cell &Each) { return Each.Held.isNameless(); });
  return Changed;
}

} // namespace thrust_tidy::run
