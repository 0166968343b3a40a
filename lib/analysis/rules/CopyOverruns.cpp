// The rule for copies, fills and algorithms that reach past their buffers, and
// for loops on the host that do so in managed or pinned memory.

#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/rules/Blame.h"
#include "lib/analysis/rules/Scratch.h"

namespace thrust_tidy::rules {

/// The buffer or the variable that \p Pointer is in, as a term with a size.
static TermId extentAround(TermId Pointer, Inspector &Program) {
  TermTable &Terms = Program.Terms;
  if (const TermId Buffer = wholeBufferOf(Pointer, Terms); Buffer || !Pointer)
    return Buffer;
  const llvm::SmallVector<TermId> Line = lineageOf(Pointer, Terms);
  if (Line.size() < 2 || !Terms[Line.back()].isLocal() ||
      Terms[Line.end()[-2]].Is != Term::Typed)
    return NoTerm;
  const int64_t Bytes =
      Program.Whole.Code.type(TypeId(Terms[Line.end()[-2]].Id)).Bytes;
  return Bytes > 1 ? Terms.make({Term::Buffer,
                                 Terms[Line.back()].Node,
                                 0,
                                 0,
                                 {Line.back(), Terms.constant(Bytes)}})
                   : NoTerm;
}

namespace {

/// A loop that counts up by one, and that only its test ends.
struct CountedLoop {
  /// A \c Merged term.
  TermId Counter;
  /// What it holds in the last turn.
  TermId Last;
};

} // namespace

static bool changesIn(NodeId Loop, TermId Id, const TermTable &Terms) {
  return Terms.mentions(Id, [&](const Term &T) {
    return T.Is == Term::Merged && T.Node == Loop;
  });
}

/// Whether all that \p Blocks store to \p Counter is the next number.
static bool stepsByOne(TermId Counter, const llvm::BitVector &Blocks,
                       const Solution &Inside, TermTable &Terms) {
  unsigned Steps = 0, Others = 0;
  forEach<Store>(*Inside.Code, [&](unsigned Block, const Store &Each) {
    if (Blocks[Block] && llvm::any_of(Inside.Pointers[Each.Address].Targets,
                                      [&](const Target &T) {
                                        return T.Loc == Terms[Counter].Id;
                                      }))
      ++(Terms.value(Terms.minus(Inside.Terms[Each.Value], Counter)) == 1
             ? Steps
             : Others);
  });
  return Steps > 0 && Others == 0;
}

/// The innermost loop around \p Block, if each of its turns runs that block.
static std::optional<CountedLoop>
countedLoopOf(const Solution &Inside, llvm::ArrayRef<llvm::BitVector> Loops,
              unsigned Block, TermTable &Terms) {
  const Body &Code = *Inside.Code;
  unsigned Head = Block;
  while (Head > 0 && (Loops[Head].empty() || !Loops[Head][Block]))
    --Head;
  const llvm::BitVector &Blocks = Loops[Head];
  if (Head == Block || Blocks.empty() || !Blocks[Block] ||
      !Code.Blocks[Head].Loop)
    return std::nullopt;
  Term Test;
  for (const unsigned From : Blocks.set_bits())
    for (const Edge &Way : Code.Blocks[From].Edges)
      if (From == Head) {
        for (const Assume &Each : Way.Assumed)
          if (Blocks[Way.To] && Each.Equal == (Each.Value != 0))
            Test = Terms[Terms.source(Inside.Terms[Each.Subject])];
      } else if (!Way.Unwinds &&
                 (!Blocks[Way.To] ||
                  (Way.To == Head && !dominates(Code, Block, From)))) {
        return std::nullopt;
      }
  if (!Test.is(Operator::Less) && !Test.is(Operator::LessOrEqual))
    return std::nullopt;
  const TermId Counter = Terms.source(Test.first());
  const NodeId Loop = Code.Blocks[Head].Loop;
  if (Terms[Counter].Is != Term::Merged || Terms[Counter].Node != Loop ||
      changesIn(Loop, Test.second(), Terms) ||
      !stepsByOne(Counter, Blocks, Inside, Terms))
    return std::nullopt;
  return CountedLoop{
      Counter,
      Terms.minus(Test.second(), Terms.constant(Test.is(Operator::Less)))};
}

/// Whether the code itself makes the access \p F, and not a library on the GPU.
static bool isOwnAccess(const Use &F) {
  return F.Kind == UseKind::Access && F.Needs != Space::Device;
}

/// \p Reached is the pointer of \p F, as it is when \p Happens is not zero.
static std::vector<Overrun> judgeReach(const Use &F, TermId Reached,
                                       TermId Happens, Context At,
                                       unsigned Block, Inspector &Program) {
  TermTable &Terms = Program.Terms;
  const TermId Pointer = Program.resolve(Reached, At.In),
               Buffer = extentAround(Pointer, Program);
  const TermId Offset = Terms.minus(Pointer, Buffer),
               Bytes = Program.term(At, F.Bytes),
               Extent = Terms[Buffer].second();
  if (!Offset || !Bytes || isInQuery(F, At, Program) ||
      Terms.value(Terms.minus(Terms.minus(Extent, Offset), Bytes)) >= 0)
    return {};
  Overrun Found{F.Node, F.Mode};
  const auto Measure = [&](const Valuation &Sample) {
    const std::optional<int64_t> Start = Sample(Offset), Length = Sample(Bytes),
                                 Size = Sample(Extent);
    if (!Start || Length <= 0 || Size < 0 ||
        (*Start >= 0 && *Start + *Length <= *Size))
      return Samples::Right;
    std::tie(Found.Offset, Found.Bytes, Found.Extent) =
        std::tie(*Start, *Length, *Size);
    return Samples::Wrong;
  };
  Happens = Program.resolve(Happens, At.In);
  Samples Sizes(Program, At, Block, {Bytes, Extent, Offset, Happens});
  Sizes.require(Happens);
  if (Measure(Sizes.plain(64)) != Samples::Wrong || !Sizes.example() ||
      Measure(*Sizes.example()) != Samples::Wrong || !Sizes.confirm(Measure))
    return {};
  Measure(*Sizes.example());
  Found.IsAccess = isOwnAccess(F);
  Terms.mentions(Bytes, [&](const Term &T) {
    if (T.Is == Term::Loaded && isCount(FieldId(T.Value)) &&
        Terms[T.first()].Is == Term::Handed)
      Found.Planned = Terms[T.first()].Node;
    return Found.Planned != NoNode;
  });
  Found.Buffer = Terms[Buffer].Node;
  Found.With.Sizes = Sizes.named();
  return {Found};
}

/// Judges the access \p F in the last turn of its loop. Other memory of the
/// host is left to the tools for C++.
static std::vector<Overrun> judgeLastTurn(const Use &F, const CountedLoop &Loop,
                                          Context At, unsigned Block,
                                          Inspector &Program) {
  TermTable &Terms = Program.Terms;
  if (!llvm::all_of(
          Program.pointer(At, F.Pointer).Targets, [&](const Target &T) {
            return llvm::is_contained({Space::Managed, Space::Pinned},
                                      Program.Whole.Heap.object(T.Loc).In);
          }))
    return {};
  TermTable::Rewritten Done;
  const TermId Reached = Terms.rewrite(
      At.Inside->Terms[F.Pointer],
      [&](TermId Part) {
        return Part == Loop.Counter ? std::optional(Loop.Last) : std::nullopt;
      },
      Done);
  if (changesIn(Terms[Loop.Counter].Node, Reached, Terms))
    return {};
  return judgeReach(F, Reached,
                    Terms.compute(Operator::LessOrEqual,
                                  Terms[Loop.Counter].first(), Loop.Last),
                    At, Block, Program);
}

void findCopyOverruns(Inspector &Program, std::vector<Report> &Found) {
  Program.forEach<Use>([&](const Use &F, const Solution &Inside,
                           unsigned Block) {
    if (!F.Bytes || Inside.Code->Runs != Side::Host)
      return;
    TermTable &Terms = Program.Terms;
    const TermId Pointer = Inside.Terms[F.Pointer];
    std::optional<CountedLoop> Loop;
    if (isOwnAccess(F)) {
      if (Terms.mentions(Pointer, [](const Term &T) {
            return T.Is == Term::Merged && T.Node;
          }))
        Loop =
            countedLoopOf(Inside, Program.loopsOf(*Inside.Code), Block, Terms);
      if (!Loop)
        return;
    }
    judgeCallers(
        Program, Inside, Block, Found,
        [&](Context At) {
          return Loop ? judgeLastTurn(F, *Loop, At, Block, Program)
                      : judgeReach(F, Pointer, Terms.constant(1), At, Block,
                                   Program);
        },
        [](const Overrun &Each) { return Each.Node; });
  });
}

} // namespace thrust_tidy::rules
