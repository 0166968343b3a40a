// The rule for copies, fills and algorithms that reach past their buffers.

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/analysis/rules/Blame.h"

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

static std::vector<Overrun> judgeCopy(const Use &F, Context At, unsigned Block,
                                      Inspector &Program) {
  TermTable &Terms = Program.Terms;
  const TermId Pointer = Program.term(At, F.Pointer),
               Buffer = extentAround(Pointer, Program);
  const TermId Offset = Terms.minus(Pointer, Buffer),
               Bytes = Program.term(At, F.Bytes),
               Extent = Terms[Buffer].second();
  if (!Offset || !Bytes ||
      Terms.value(Terms.minus(Terms.minus(Extent, Offset), Bytes)) >= 0)
    return {};
  Overrun Found{F.Node, F.Part / lower::LeavesPerArgument, F.Mode};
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
  Samples Sizes(Program, At, Block, {Bytes, Extent, Offset});
  if (Measure(Sizes.plain(64)) != Samples::Wrong || !Sizes.example() ||
      Measure(*Sizes.example()) != Samples::Wrong || !Sizes.confirm(Measure))
    return {};
  Measure(*Sizes.example());
  Found.Buffer = Terms[Buffer].Node;
  Found.With.Sizes = Sizes.named();
  return {Found};
}

void findCopyOverruns(Inspector &Program, std::vector<Report> &Found) {
  Program.forEach<Use>([&](const Use &F, const Solution &Inside,
                           unsigned Block) {
    if (F.Bytes && Inside.Code->Runs == Side::Host && F.Kind != UseKind::Access)
      judgeCallers(
          Program, Inside, Block, Found,
          [&](Context At) { return judgeCopy(F, At, Block, Program); },
          [](const Overrun &Each) { return Each.Node; });
  });
}

} // namespace thrust_tidy::rules
