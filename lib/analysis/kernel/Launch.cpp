#include "lib/analysis/kernel/Launch.h"

namespace thrust_tidy::kernel {

Launch::Launch(Inspector &Program, const Shape &Fact, Context At,
               unsigned Block)
    : Program(Program), Fact(&Fact), At(At), Block(Block),
      SharedBytes(Program.term(At, Fact.SharedBytes)) {
  for (const unsigned Axis : llvm::seq<unsigned>(
           std::min<size_t>(Fact.Blocks.size(), Blocks.size()))) {
    Blocks[Axis] = Program.term(At, Fact.Blocks[Axis]);
    Threads[Axis] = Program.term(At, Fact.Threads[Axis]);
  }
  for (const CallSite &Site : At.Inside->Calls)
    if (Site.Fact->Node == Fact.Node && !Site.IsOneOfSeveral)
      Kernel = Program.enter(At, Site);
}

Launch::Launch(Inspector &Program, const Solution &Alone, Triple Block,
               Triple Grid)
    : Program(Program), At{&Alone}, Kernel{&Alone} {
  for (const unsigned Axis : {0, 1, 2}) {
    Blocks[Axis] = Program.Terms.constant(Grid[Axis]);
    Threads[Axis] = Program.Terms.constant(Block[Axis]);
  }
}

std::optional<Launch> launchOf(Context Kernel, Inspector &Program) {
  const CallSite &Started = Kernel.In->Bound.Site;
  const Context Host = Kernel.outer();
  std::optional<Launch> Found;
  forEach<Shape>(*Host.Inside->Code,
                 [&](unsigned /*Block*/, const Shape &Each) {
                   if (Each.Node == Started.Fact->Node)
                     Found.emplace(Program, Each, Host, Started.Block);
                 });
  return Found;
}

/// The remainder that \p Count rounds up for, if it is written with `ceil` or
/// with a test.
static TermId spelledRemainder(TermId Count, TermTable &Terms) {
  std::optional<Term> Division;
  Terms.mentions(Count, [&](const Term &T) {
    if (T.is(Operator::Remainder))
      Division = T;
    else if (T.is(Operator::Ceil) &&
             Terms[Terms.source(T.first())].is(Operator::Ratio))
      Division = Terms[Terms.source(T.first())];
    return Division.has_value();
  });
  return Division ? Terms.compute(Operator::Remainder, Division->first(),
                                  Division->second())
                  : NoTerm;
}

Samples Launch::samples(llvm::ArrayRef<TermId> Sizes) const {
  TermTable &Terms = Program.Terms;
  llvm::SmallVector<TermId> All(Blocks.begin(), Blocks.end());
  llvm::append_range(All, Threads);
  All.push_back(SharedBytes);
  llvm::append_range(All, Sizes);
  Samples Made(Program, At, Block, All);
  TermId PerBlock = Terms.constant(1);
  for (const auto [Count, Size] : llvm::zip_equal(Blocks, Threads)) {
    Made.require(Terms.compute(Operator::Less, Terms.constant(0), Count));
    Made.require(Terms.compute(Operator::Less, Terms.constant(0), Size));
    PerBlock = Terms.compute(Operator::Multiply, PerBlock, Size);
    // A grid that is rounded up says that the count need not be a multiple of
    // the block.
    if (const TermId Rest = spelledRemainder(Count, Terms))
      Made.expect(Rest);
    const Polynomial &Sum = Terms.polynomial(Count ? Count : PerBlock);
    for (const Polynomial::Product &Each : Sum.Products)
      if (Each.Symbols.size() == 1)
        if (const Term T = Terms[Each.Symbols[0]];
            T.is(Operator::Divide) && Terms.value(T.second()) != 1) {
          const TermId Next =
              Terms.compute(Operator::Add, T.first(), Terms.constant(1));
          if (Terms.polynomial(T.first()).Products.size() >
                  Terms.polynomial(Terms.minus(Next, T.second()))
                      .Products.size() ||
              (Sum.Products.size() == 2 &&
               Terms.polynomial(T.first()).Products.size() >
                   Terms.polynomial(Next).Products.size()))
            Made.expect(Terms.compute(Operator::Remainder, Next, T.second()));
        }
  }
  Made.require(Terms.compute(Operator::LessOrEqual, PerBlock,
                             Terms.constant(MaxThreadsPerBlock)));
  return Made;
}

} // namespace thrust_tidy::kernel
