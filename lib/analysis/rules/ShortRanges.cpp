// The rule for ranges that end at the last element of their buffer.

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/rules/Activity.h"

namespace thrust_tidy::rules {

namespace {

/// Judges one range, for one chain of callers.
class RangeRule {
public:
  RangeRule(Inspector &Program, const Range &Walked, Context At)
      : Program(Program), Terms(Program.Terms), Walked(Walked), At(At) {}

  std::optional<ShortRange> examine();

private:
  bool hasSpareElement();
  bool isComputedWith(TermId Element);
  bool treatsEndsApart(llvm::ArrayRef<TermId> Starts);
  bool isFilledButForLast();

  Inspector &Program;
  TermTable &Terms;
  const Range &Walked;
  const Context At;
  TermId Buffer = NoTerm;
};

} // namespace

/// Whether the buffer has more elements than its data, as offsets have.
bool RangeRule::hasSpareElement() {
  return llvm::any_of(
      factorsOf(Terms[Buffer].second(), Terms), [&](TermId Count) {
        const llvm::SmallVector<Summand> Parts = summandsOf(Count, Terms);
        return Parts.size() > 1 &&
               llvm::any_of(Parts, [&](const Summand &Part) {
                 return !Part.IsNegative && Terms.value(Part.Value) == 1;
               });
      });
}

/// Whether the function writes \p Element, or does more with it than to print
/// it.
bool RangeRule::isComputedWith(TermId Element) {
  bool Found = false;
  const auto Reads = [&](Reg R) {
    Found |= Terms.mentions(Program.term(At, R), [&](const Term &T) {
      return T.Is == Term::Opaque && Terms.isEqual(T.first(), Element);
    });
  };
  for (const Block &Each : At.Inside->Code->Blocks)
    for (const Fact &F : Each.Facts)
      std::visit(Match{[&](const Compute &C) { Reads(C.Result); },
                       [&](const Store &S) { Reads(S.Value); },
                       [&](const Call &C) {
                         for (const Passed &Given : C.Arguments)
                           Reads(Given.Value);
                       },
                       [&](const Use &U) {
                         Found |= (U.Mode == AccessMode::Write ||
                                   U.Mode == AccessMode::Update) &&
                                  Terms.isEqual(Program.term(At, U.Pointer),
                                                Element);
                       },
                       [](const auto & /*Other*/) {}},
                 F);
  return Found;
}

/// Whether the function gives the last element of one of the buffers that begin
/// at
/// \p Starts, or the range from the second one, a treatment of its own.
bool RangeRule::treatsEndsApart(llvm::ArrayRef<TermId> Starts) {
  bool Found = false;
  forEach<Advance>(*At.Inside->Code, [&](unsigned /*Block*/, const Advance &F) {
    const TermId Place = Program.term(At, F.Result);
    const int64_t Stride = std::abs(F.Stride);
    for (const TermId Start : Starts) {
      if (F.Written == Move::Sum)
        Found |= Stride != 0 &&
                 Terms.value(Terms.minus(Place, Start)) == Stride &&
                 !Terms.isEqual(Place, Program.term(At, Walked.Last));
      else if (F.Written == Move::Element)
        for (const TermId Around : buffersOf(Place, Terms))
          Found |= Terms.isEqual(Around, Start) &&
                   Terms.value(remainingIn(Around, Place, Terms)) == Stride &&
                   isComputedWith(Place);
    }
  });
  return Found;
}

/// Whether a loop or a kernel writes the buffer under a test that spares its
/// last element.
bool RangeRule::isFilledButForLast() {
  return llvm::any_of(
      activityOf(At, Program).Accesses, [&](const Access &Each) {
        return Each.Mode == AccessMode::Write &&
               llvm::any_of(
                   Program.bounds(Each.At, Each.Block), [&](const Bound &Test) {
                     const TermId Left = Terms.minus(
                         remainingIn(Buffer, Each.Pointer, Terms),
                         Terms.times(Terms.minus(Test.Large, Test.Small),
                                     Walked.Stride));
                     return Terms.value(Left) ==
                            Walked.Stride * (Test.IsWeak ? 2 : 1);
                   });
      });
}

std::optional<ShortRange> RangeRule::examine() {
  const TermId First = Program.term(At, Walked.First),
               Last = Program.term(At, Walked.Last);
  for (const TermId Around : buffersOf(Last, Terms))
    if (Terms.isEqual(Around, First) &&
        Terms.value(remainingIn(Around, Last, Terms)) == Walked.Stride)
      Buffer = Around;
  if (!Buffer || Walked.IsText || hasSpareElement())
    return std::nullopt;
  // `first + 9` says "nine elements"; the others name the last element.
  bool IsAddress = false, CountsBack = false, FromEnd = false;
  for (const TermId Id :
       llvm::ArrayRef<TermId>(lineageOf(Last, Terms))
           .take_until([&](TermId Each) { return Each == Buffer; })) {
    const Term T = Terms[Id];
    if (T.Is != Term::Advance)
      continue;
    IsAddress |= Move(T.Id) == Move::Element;
    FromEnd |= Move(T.Id) == Move::End;
    CountsBack |=
        T.Value < 0 || llvm::any_of(
                           summandsOf(T.second(), Terms),
                           [](const Summand &Part) { return Part.IsNegative; });
  }
  if (!IsAddress && !CountsBack)
    return std::nullopt;

  bool FillsExactly = false, HasRoom = true;
  llvm::SmallVector<TermId> Starts{Buffer};
  for (const OtherRange &Other : Walked.Others) {
    const TermId Start = Starts.emplace_back(Program.term(At, Other.First));
    const llvm::SmallVector<TermId> Line = lineageOf(Start, Terms);
    if (!Line.empty() && !Terms.isEqual(Start, Line.back()) &&
        buffersOf(Start, Terms).size() < 2 &&
        llvm::none_of(buffersOf(Start, Terms), [&](TermId Around) {
          return Terms.isEqual(Around, Start);
        }))
      return std::nullopt;
    const llvm::SmallVector<TermId> Around = buffersOf(Start, Terms);
    const std::optional<int64_t> Spare =
        Around.empty()
            ? std::nullopt
            : Terms.value(Terms.minus(
                  Terms.times(remainingIn(Around.back(), Start, Terms),
                              Walked.Stride),
                  Terms.times(Terms[Buffer].second(), Other.Stride)));
    if (Spare.value_or(0) < 0)
      return std::nullopt;
    FillsExactly |= Spare == 0;
    HasRoom &= Spare.has_value();
  }
  // `end() - 1` says "all but the last" unless a copy has room for just all.
  if ((FromEnd && !IsAddress && !(Walked.IsCopy && FillsExactly)) ||
      treatsEndsApart(Starts) || isFilledButForLast())
    return std::nullopt;
  return ShortRange{
      Walked.Node,      callsOf(At),
      Terms[Last].Node, holderOf(Last, Terms, Buffer),
      HasRoom,          At.In && Program.countCalls(At.Inside->Function) > 1};
}

void findShortRanges(Inspector &Program, std::vector<Report> &Found) {
  Program.forEach<Range>([&](const Range &F, const Solution &Inside,
                             unsigned /*Block*/) {
    Program.search(Inside, [&](Context At) {
      const std::optional<ShortRange> One = RangeRule(Program, F, At).examine();
      if (One)
        Found.emplace_back(*One);
      return One.has_value();
    });
  });
}

} // namespace thrust_tidy::rules
