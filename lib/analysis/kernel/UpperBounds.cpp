#include "lib/analysis/kernel/UpperBounds.h"
#include <algorithm>

namespace thrust_tidy::kernel {

namespace {

class Limits {
public:
  Limits(Context At, unsigned Block, Inspector &Program);
  std::optional<int64_t> of(TermId Id, unsigned Depth);

private:
  std::optional<int64_t> ofParts(const Term &T, unsigned Depth);

  TermTable &Terms;
  const std::vector<solve::Bound> Tests;
  std::array<TermId, 3> Blocks{}, Threads{};
};

} // namespace

Limits::Limits(Context At, unsigned Block, Inspector &Program)
    : Terms(Program.Terms), Tests(Program.bounds(At, Block)) {
  for (; At.In; At = At.outer())
    if (const std::optional<Launch> Launched = launchOf(At, Program)) {
      Blocks = Launched->Blocks;
      Threads = Launched->Threads;
    }
}

std::optional<int64_t> Limits::ofParts(const Term &T, unsigned Depth) {
  if (T.Is == Term::Coordinate) {
    const auto Of = Dimension(T.Id);
    const bool InBlock =
        Of == Dimension::ThreadIndex || Of == Dimension::BlockSize;
    return of((InBlock ? Threads : Blocks)[T.Value], Depth)
               .value_or(InBlock ? MaxThreadsPerBlock
                                 : MaxBlocksAlong[T.Value]) -
           (Of == Dimension::ThreadIndex || Of == Dimension::BlockIndex);
  }
  if (T.Is != Term::Operation && T.Is != Term::Select)
    return std::nullopt;
  const std::optional<int64_t> Left =
                                   of(T.Operands[T.Is == Term::Select ? 2 : 0],
                                      Depth),
                               Right = of(T.second(), Depth);
  if (T.is(Operator::Min) || T.is(Operator::And) || T.is(Operator::Remainder))
    return Left && Right ? std::min(Left, Right) : Left ? Left : Right;
  if (T.is(Operator::Subtract) || T.is(Operator::Divide) ||
      T.is(Operator::ShiftRight))
    return Left && Terms.value(T.second())
               ? evaluate(Operator(T.Id), *Left, *Right)
               : Left;
  if (!Left || !Right)
    return std::nullopt;
  return evaluate(T.Is == Term::Select ? Operator::Max : Operator(T.Id), *Left,
                  *Right);
}

std::optional<int64_t> Limits::of(TermId Id, unsigned Depth) {
  if (const std::optional<int64_t> Known = Terms.value(Id);
      Known || !Id || Depth == 0)
    return Known;
  std::optional<int64_t> Least = ofParts(Terms[Terms.source(Id)], Depth - 1);
  for (const solve::Bound &Test : Tests)
    if (const std::optional<int64_t> Limit = Terms.isEqual(Test.Small, Id)
                                                 ? of(Test.Large, Depth - 1)
                                                 : std::nullopt)
      Least = std::min(Least.value_or(INT64_MAX), *Limit - !Test.IsWeak);
  // The product of the factors' limits may have been tested.
  if (const Term T = Terms[Terms.source(Id)]; T.is(Operator::Multiply))
    for (const solve::Bound &Test : Tests)
      for (const unsigned Own : {0, 1})
        if (Terms.isEqual(Test.Small, T.Operands[Own]))
          if (const auto Limit =
                  of(Terms.compute(Operator::Multiply, Test.Large,
                                   T.Operands[1 - Own]),
                     Depth / 2))
            Least = std::min(Least.value_or(INT64_MAX), *Limit);
  return Least;
}

std::optional<int64_t> upperBound(TermId Number, Context At, unsigned Block,
                                  Inspector &Program) {
  constexpr unsigned MaxDepth = 12;
  return Limits(At, Block, Program).of(Number, MaxDepth);
}

} // namespace thrust_tidy::kernel
