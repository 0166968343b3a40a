// The rule for launches that the runtime refuses.

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/kernel/Launch.h"
#include "lib/analysis/rules/Blame.h"

namespace thrust_tidy::rules {

static constexpr int64_t MaxBlockDepth = 64, MaxGridHeight = 65535,
                         MaxGridWidth = 0x7fffffff;
static constexpr int64_t DefaultSharedBytes = int64_t{48} * 1024;

/// The bytes of the `__shared__` variables that a kernel names itself.
static int64_t staticSharedBytes(const Body &Kernel) {
  int64_t Sum = 0;
  forEach<Shared>(Kernel, [&](unsigned /*Block*/, const Shared &Each) {
    Sum += Each.Bytes;
  });
  return Sum;
}

/// Whether the block is a count divided by the grid, which is a number that
/// suits a block.
static bool looksSwapped(const kernel::Launch &L, TermTable &Terms) {
  const std::optional<int64_t> Grid = Terms.value(L.Blocks[0]);
  if (Grid < 32 || Grid > kernel::MaxThreadsPerBlock || *Grid % 32 != 0)
    return false;
  bool Divides = false;
  for (const Summand &Part : summandsOf(L.Threads[0], Terms))
    if (const Term &T = Terms[Terms.source(Part.Value)];
        T.is(Operator::Divide) || T.is(Operator::Ceil))
      Divides |= Terms.value(T.is(Operator::Ceil)
                                 ? Terms[Terms.source(T.first())].second()
                                 : T.second()) == Grid;
  return Divides;
}

static std::vector<InvalidLaunch> judgeLaunch(const kernel::Launch &L,
                                              bool MayRaiseShared) {
  TermTable &Terms = L.Program.Terms;
  std::vector<InvalidLaunch> Found;
  const auto Limit = [&](InvalidLaunch::Kind Is, unsigned Axis, TermId Asked,
                         int64_t Most) {
    const auto Judge = [&](const Valuation &Sample) {
      const std::optional<int64_t> Number = Sample(Asked);
      return Number && (Is == InvalidLaunch::Empty ? *Number == 0
                                                   : *Number > Most)
                 ? Samples::Wrong
                 : Samples::Right;
    };
    if (!Asked || !Found.empty())
      return;
    Samples Sizes(L.Program, L.At, L.Block, {Asked});
    // The code shows that it expects more elements than one block has threads.
    if (Is == InvalidLaunch::Swapped)
      Sizes.require(Terms.compute(Operator::Less, Terms.constant(Most), Asked));
    else if (Judge(Sizes.plain(1)) == Samples::Right ||
             Judge(Sizes.plain(1024)) == Samples::Right)
      return;
    if (Sizes.example() && Judge(*Sizes.example()) == Samples::Wrong &&
        Sizes.confirm(Judge))
      Found.push_back({Is,
                       L.Fact->Node,
                       Axis,
                       *(*Sizes.example())(Asked),
                       Most,
                       NoNode,
                       {Sizes.named()}});
  };
  const TermId PerBlock = Terms.compute(
      Operator::Multiply,
      Terms.compute(Operator::Multiply, L.Threads[0], L.Threads[1]),
      L.Threads[2]);
  if (looksSwapped(L, Terms))
    Limit(InvalidLaunch::Swapped, 0, L.Threads[0], kernel::MaxThreadsPerBlock);
  Limit(InvalidLaunch::Threads, 0, PerBlock, kernel::MaxThreadsPerBlock);
  Limit(InvalidLaunch::BlockDepth, 2, L.Threads[2], MaxBlockDepth);
  for (const unsigned Axis : {0, 1, 2}) {
    Limit(InvalidLaunch::GridLength, Axis, L.Blocks[Axis],
          Axis == 0 ? MaxGridWidth : MaxGridHeight);
    // A grid that a division leaves empty is a truncated one.
    for (const TermId Length : {L.Blocks[Axis], L.Threads[Axis]})
      if (Length == L.Threads[Axis] ||
          Terms[Terms.source(Length)].Is == Term::Constant)
        Limit(InvalidLaunch::Empty, Axis, Length, 0);
  }
  const Body *Kernel = L.Kernel ? L.Kernel.Inside->Code : nullptr;
  if (!MayRaiseShared)
    Limit(
        InvalidLaunch::SharedBytes, 0,
        Terms.compute(Operator::Add, L.SharedBytes,
                      Terms.constant(Kernel ? staticSharedBytes(*Kernel) : 0)),
        DefaultSharedBytes);
  if (Kernel && Kernel->MaxThreads > 0 && Found.empty()) {
    Limit(InvalidLaunch::Bounds, 0, PerBlock, Kernel->MaxThreads);
    for (InvalidLaunch &Each : Found)
      Each.Declared = Kernel->Bounds;
  }
  return Found;
}

void findInvalidLaunches(Inspector &Program, std::vector<Report> &Found) {
  const bool MayRaiseShared =
      llvm::any_of(Program.Whole.functions(), [](const Solved *Each) {
        return Each->Inside.Code->RaisesSharedLimit;
      });
  Program.forEach<Shape>(
      [&](const Shape &F, const Solution &Inside, unsigned Block) {
        if (F.Node)
          judgeCallers(
              Program, Inside, Block, Found,
              [&](Context At) {
                return judgeLaunch({Program, F, At, Block}, MayRaiseShared);
              },
              [](const InvalidLaunch &Each) { return Each.Is; });
      });
}

} // namespace thrust_tidy::rules
