// The rule for numbers of blocks that are rounded down.

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/kernel/Launch.h"
#include "lib/analysis/rules/Activity.h"

namespace thrust_tidy::rules {

namespace {

/// The division that a number of blocks comes from.
struct Quotient {
  TermId Division = NoTerm;
  bool InCeil = false;
};

/// What else a quotient is used for.
struct Reliance {
  bool Sizes = false;
  bool Arithmetic = false;
};

/// Judges one axis of one launch, for one chain of callers.
class GridRule {
public:
  GridRule(Inspector &Program, const Shape &Launch, unsigned Axis, Context At)
      : Program(Program), Terms(Program.Terms), Launch(Launch), Axis(Axis),
        At(At) {}

  std::optional<TruncatedGrid> examine(unsigned Block);
  std::optional<TruncatedGrid> examineBlockSize(unsigned Block);

private:
  bool isPadded();
  /// Whether the kernel writes under a test of its index against \p Limit.
  bool testsCount(const Activity &Kernel, TermId Limit);
  std::optional<int64_t> countWithTail(const Activity &Kernel, unsigned Block);
  Activity kernelActivity();
  Reliance relianceOn(NodeId Division);
  /// What the launching functions compute and \p Test accepts.
  std::vector<NodeId> findComputed(llvm::function_ref<bool(const Term &)> Test);
  bool isGridSize(NodeId Division);
  TermId inNextBlock(TermId Id);
  bool leavesWork(const Activity &Kernel);
  bool picksByBlock(TermId Pointer, llvm::ArrayRef<TermId> Bounded);
  bool isSameDivision(const Term &T);
  bool hasDivision(TermId Id);
  TermId bufferByBlock(TermId Pointer);
  bool isUsedWhole(NodeId Buffer);
  bool checksBounds(const Activity &Kernel);

  Inspector &Program;
  TermTable &Terms;
  const Shape &Launch;
  const unsigned Axis;
  const Context At;
  TermId Count = NoTerm, Divisor = NoTerm;
  Term Rounded;
  /// The buffers in which each block has an element, and that grow with the
  /// grid.
  llvm::SmallVector<NodeId> ByBlock;
};

} // namespace

static Quotient quotientOf(TermId Blocks, TermTable &Terms) {
  Quotient Result;
  while (Blocks) {
    Blocks = Terms.source(Blocks);
    const Term T = Terms[Blocks];
    if (T.Node && (T.is(Operator::Divide) || T.is(Operator::ShiftRight) ||
                   (T.is(Operator::Ratio) && !Result.InCeil)))
      return {Blocks, Result.InCeil};
    Result.InCeil |= T.is(Operator::Ceil);
    Blocks = T.is(Operator::Ceil) || T.is(Operator::Floor)
                 ? T.first()
                 : chosenOperand(Blocks, Terms);
  }
  return {};
}

/// Whether the count already has the divisor, or one less, added to it.
bool GridRule::isPadded() {
  const llvm::SmallVector<Summand> Parts = summandsOf(Count, Terms);
  // The padding is a run of the parts.
  for (size_t First = 0; First < Parts.size(); ++First) {
    TermId Missing = Divisor;
    for (size_t Last = First;
         Last < Parts.size() && Last - First + 1 < Parts.size(); ++Last) {
      Missing = Terms.compute(Parts[Last].IsNegative ? Operator::Add
                                                     : Operator::Subtract,
                              Missing, Parts[Last].Value);
      if (Terms.value(Missing) == 0 || Terms.value(Missing) == 1)
        return true;
    }
  }
  return false;
}

Reliance GridRule::relianceOn(NodeId Division) {
  Reliance Result;
  const auto Has = [&](const Solution &Inside, Reg R) {
    bool Seen = false;
    Program.search(Inside, [&](Context Each) {
      const TermId Held = Program.term(Each, R);
      Seen |= Terms[quotientOf(Held, Terms).Division].Node == Division;
      return Seen || Terms[Terms.source(Held)].Is == Term::Operation;
    });
    return Seen;
  };
  Program.forEach<Compute>([&](const Compute &F, const Solution &Inside,
                               unsigned /*Block*/) {
    if (Inside.Code->Runs == Side::Device ||
        llvm::is_contained({Operator::Less, Operator::LessOrEqual,
                            Operator::Equal, Operator::NotEqual, Operator::Min,
                            Operator::Max, Operator::Ceil, Operator::Floor},
                           F.Does) ||
        (!Has(Inside, F.Left) && !Has(Inside, F.Right)))
      return;
    const bool Measures =
        llvm::any_of(llvm::ArrayRef<Reg>{F.Left, F.Right}, [&](Reg R) {
          return Terms[Terms.source(Inside.Terms[R])].Is == Term::SizeOf;
        });
    (Measures ? Result.Sizes : Result.Arithmetic) = true;
  });
  Program.forEach<Call>(
      [&](const Call &F, const Solution &Inside, unsigned /*Block*/) {
        Result.Arithmetic |=
            F.Crosses && llvm::any_of(F.Arguments, [&](const Passed &Each) {
              return Has(Inside, Each.Value);
            });
      });
  return Result;
}

std::vector<NodeId>
GridRule::findComputed(llvm::function_ref<bool(const Term &)> Test) {
  std::vector<NodeId> Found;
  for (Context Each = At;; Each = Each.outer()) {
    forEach<Compute>(
        *Each.Inside->Code, [&](unsigned /*Block*/, const Compute &F) {
          if (const Term T = Terms[Program.term(Each, F.Result)];
              T.Node && !llvm::is_contained(Found, T.Node) && Test(T))
            Found.push_back(T.Node);
        });
    if (!Each.In)
      return Found;
  }
}

/// Whether a launch takes its number of blocks from \p Division, and no other
/// code does.
bool GridRule::isGridSize(NodeId Division) {
  bool Launches = false;
  Program.forEach<Shape>(
      [&](const Shape &F, const Solution &Inside, unsigned /*Block*/) {
        for (const Reg Blocks : F.Blocks)
          Launches |=
              Terms[quotientOf(Program.term({&Inside}, Blocks), Terms).Division]
                  .Node == Division;
      });
  const Reliance Others = Launches ? relianceOn(Division) : Reliance();
  return Launches && !Others.Sizes && !Others.Arithmetic;
}

/// \p Id for the first thread of the first block that is not launched.
TermId GridRule::inNextBlock(TermId Id) {
  TermTable::Rewritten Done;
  return Terms.rewrite(
      Id,
      [&](TermId Part) -> std::optional<TermId> {
        const Term T = Terms[Part];
        if (T.Is != Term::Coordinate)
          return std::nullopt;
        if (Dimension(T.Id) == Dimension::BlockSize)
          return Program.term(At, Launch.Threads[T.Value]);
        return Dimension(T.Id) == Dimension::BlockIndex && T.Value == Axis
                   ? Program.term(At, Launch.Blocks[Axis])
                   : Terms.constant(0);
      },
      Done);
}

/// Whether one more block would have something to do that no other block does.
bool GridRule::leavesWork(const Activity &Kernel) {
  if (Kernel.IsPartial || Kernel.ReadsGridSize)
    return false;
  bool HasWork = false;
  for (const Access &Each : Kernel.Accesses) {
    // A loop that begins at the thread's place may go on to those of others.
    if (Terms.mentions(Each.Pointer, [&](const Term &T) {
          return T.Is == Term::Merged &&
                 variesWith(T.first(), Dimension::BlockIndex, Axis, Terms);
        }))
      return false;
    HasWork |=
        variesWith(Each.Pointer, Dimension::BlockIndex, std::nullopt, Terms) &&
        llvm::none_of(Program.conditions(Each.At, Each.Block),
                      [&](Condition Test) {
                        Test.Subject = inNextBlock(Test.Subject);
                        return Program.contradicts(Test);
                      });
  }
  return HasWork;
}

/// Whether \p Pointer may pick one element for each block, as `blockIdx.x` and
/// `i / 256` do. A test of the thread's own index does not bound that.
bool GridRule::picksByBlock(TermId Pointer, llvm::ArrayRef<TermId> Bounded) {
  const TermId Index =
      Terms.make({Term::Coordinate, NoNode, unsigned(Dimension::GridSize)});
  TermTable::Rewritten Done;
  Pointer = Terms.rewrite(
      Pointer,
      [&](TermId Part) -> std::optional<TermId> {
        if (llvm::any_of(Bounded, [&](TermId Each) {
              return Terms.isEqual(Each, Part);
            }))
          return Index;
        return std::nullopt;
      },
      Done);
  return variesWith(Pointer, Dimension::BlockIndex, Axis, Terms) ||
         Terms.mentions(Pointer, [&](const Term &T) {
           return (T.Is == Term::Merged && !T.Node) ||
                  ((T.is(Operator::Divide) || T.is(Operator::ShiftRight)) &&
                   variesWith(T.first(), Dimension::GridSize, std::nullopt,
                              Terms));
         });
}

bool GridRule::isSameDivision(const Term &T) {
  return T.is(Operator(Rounded.Id)) && Terms.isEqual(T.first(), Count) &&
         Terms.isEqual(T.second(), Rounded.second());
}

bool GridRule::hasDivision(TermId Id) {
  return Terms.mentions(Id, [&](const Term &T) { return isSameDivision(T); });
}

/// The buffer in which \p Pointer is the element `blockIdx`, if the division
/// gives it just one for each block.
TermId GridRule::bufferByBlock(TermId Pointer) {
  const TermId Buffer = wholeBufferOf(Pointer, Terms);
  const Term Place = Terms[Terms.source(Pointer)];
  const TermId Index = Terms.make(
      {Term::Coordinate, NoNode, unsigned(Dimension::BlockIndex), Axis});
  return Buffer && Place.Is == Term::Advance &&
                 Terms.isEqual(Terms.minus(Pointer, Buffer),
                               Terms.times(Index, Place.Value)) &&
                 Terms.isEqual(
                     Terms[Buffer].second(),
                     Terms.times(Program.term(At, Launch.Blocks[Axis]),
                                 Place.Value)) &&
                 hasDivision(Terms[Buffer].second())
             ? Buffer
             : NoTerm;
}

/// Whether all other code takes the length of \p Buffer from the division.
bool GridRule::isUsedWhole(NodeId Buffer) {
  bool Whole = true;
  const auto Require = [&](const Solution &Inside, Reg Pointer, auto Follows) {
    Program.search(Inside, [&](Context Each) {
      const TermId In = wholeBufferOf(Program.term(Each, Pointer), Terms);
      Whole &= !In || Terms[In].Node != Buffer || Follows(Each);
      return In != NoTerm;
    });
  };
  Program.forEach<SizedCall>(
      [&](const SizedCall &F, const Solution &Inside, unsigned /*Block*/) {
        for (const SizedOperand &Operand : F.Operands)
          Require(Inside, Operand.Pointer, [&](Context Each) {
            return hasDivision(Program.term(Each, F.Bytes));
          });
      });
  Program.forEach<Advance>(
      [&](const Advance &F, const Solution &Inside, unsigned Block) {
        if (F.Stride == 0)
          return;
        Require(Inside, F.Pointer, [&](Context Each) {
          const TermId Index = Program.term(Each, F.Index);
          return hasDivision(Index) ||
                 Terms[Terms.source(Index)].Is == Term::Coordinate ||
                 llvm::any_of(Program.bounds(Each, Block), [&](const Bound &B) {
                   return Terms.isEqual(B.Small, Index) && hasDivision(B.Large);
                 });
        });
      });
  return Whole;
}

/// Whether the threads whose index is the count or more do nothing, and the
/// others use the block's index only in their own.
bool GridRule::checksBounds(const Activity &Kernel) {
  // The threads that the test turns away would be missed by their block.
  if (Kernel.IsPartial || Kernel.ReadsGridSize || Kernel.HasBarrier)
    return false;
  bool AnyGuarded = false;
  for (const Access &Each : Kernel.Accesses) {
    llvm::SmallVector<TermId> Bounded;
    for (const Bound &Test : Program.bounds(Each.At, Each.Block))
      if (variesWith(Test.Small, Dimension::BlockIndex, Axis, Terms) &&
          Terms.value(Terms.minus(Test.Large, Count)).value_or(1) <=
              (Test.IsWeak ? -1 : 0))
        Bounded.push_back(Test.Small);
    const bool Varies =
        variesWith(Each.Pointer, Dimension::BlockIndex, Axis, Terms);
    AnyGuarded |= Varies;
    // The test says nothing of a neighbour, which the short grid may have
    // spared.
    if (Each.Mode != AccessMode::Read &&
        llvm::any_of(Bounded, [&](TermId Index) {
          const Term &Place = Terms[Terms.source(Each.Pointer)];
          return Place.Is == Term::Advance &&
                 Terms.value(Terms.minus(Place.second(), Index)).value_or(0) !=
                     0;
        }))
      return false;
    const TermId Grown = bufferByBlock(Each.Pointer);
    if (Grown)
      ByBlock.push_back(Terms[Grown].Node);
    // The new threads may read what the old ones read.
    if (!Each.Pointer || (!Grown && picksByBlock(Each.Pointer, Bounded)) ||
        (Bounded.empty() && Each.Mode != AccessMode::Read))
      return false;
  }
  return AnyGuarded;
}

Activity GridRule::kernelActivity() {
  const Context Kernel = kernel::Launch(Program, Launch, At, 0).Kernel;
  Activity Unseen;
  Unseen.IsPartial = true;
  return Kernel ? activityOf(Kernel, Program) : Unseen;
}

bool GridRule::testsCount(const Activity &Kernel, TermId Limit) {
  const TermId Launched =
      Terms.compute(Operator::Multiply, Program.term(At, Launch.Blocks[Axis]),
                    Program.term(At, Launch.Threads[Axis]));
  return llvm::any_of(Kernel.Accesses, [&](const Access &Each) {
    return Each.Mode != AccessMode::Read &&
           llvm::any_of(
               Program.bounds(Each.At, Each.Block), [&](const Bound &Test) {
                 // Both may be counted from some first index.
                 return !Test.IsWeak &&
                        Terms.isEqual(
                            Terms.minus(Test.Large, Limit),
                            Terms.minus(inNextBlock(Test.Small), Launched));
               });
  });
}

/// A count that leaves a tail, if no caller says what the count is and the
/// kernel expects one.
std::optional<int64_t> GridRule::countWithTail(const Activity &Kernel,
                                               unsigned Block) {
  if (!Program.callers(At).empty() || !testsCount(Kernel, Count))
    return std::nullopt;
  // A loop, or the code that runs before main, may have made it a multiple.
  if (Terms.mentions(
          Count,
          [](const Term &T) { return T.Is == Term::Merged && T.Node; }) ||
      (Terms[Terms.source(Count)].Is == Term::Input &&
       At.outermost().Inside->Code->IsMain))
    return std::nullopt;
  Samples Sizes(Program, At, Block, {Count, Divisor});
  Sizes.require(Terms.compute(Operator::Remainder, Count, Divisor));
  Sizes.require(Terms.compute(Operator::Less, Divisor, Count));
  if (!Sizes.confirm(
          [](const Valuation & /*Sample*/) { return Samples::Wrong; }))
    return std::nullopt;
  return (*Sizes.example())(Count);
}

/// Finds a grid that is rounded up for larger blocks than it gets, or for a
/// part of the count that the kernel tests.
std::optional<TruncatedGrid> GridRule::examineBlockSize(unsigned Block) {
  const llvm::SmallVector<Summand> Parts =
      summandsOf(Program.term(At, Launch.Blocks[Axis]), Terms);
  const Term Division = Terms[quotientOf(Parts.front().Value, Terms).Division];
  const std::optional<int64_t> Meant = Terms.value(Division.second()),
                               Threads = Terms.value(
                                   Program.term(At, Launch.Threads[Axis]));
  if (!Launch.Node || !Division.is(Operator::Divide) || Threads <= 1 ||
      Meant < Threads || Parts.size() > 2 ||
      (Parts.size() == 2 && Terms.value(Parts[1].Value) != 1))
    return std::nullopt;
  Count = Terms.minus(Division.first(),
                      Terms.constant(Parts.size() == 2 ? -1 : *Meant - 1));
  const Activity Kernel = kernelActivity();
  if (Terms.value(Count).value_or(*Meant) < *Meant ||
      Program.isRuledOut(At, Block) || !leavesWork(Kernel))
    return std::nullopt;
  if (Meant == Threads) {
    constexpr int64_t MaxFactor = 4;
    for (const int64_t Factor : llvm::seq_inclusive<int64_t>(2, MaxFactor))
      if (testsCount(Kernel, Terms.times(Count, Factor))) {
        TruncatedGrid Found{Launch.Node, callsOf(At), Division.Node,
                            Terms.value(Count), Meant};
        Found.Factor = Factor;
        return Found;
      }
    return std::nullopt;
  }
  if (!testsCount(Kernel, Count))
    return std::nullopt;
  TruncatedGrid Found{Launch.Node, callsOf(At), Division.Node,
                      Terms.value(Count), Meant};
  Found.Threads = Threads;
  return Found;
}

std::optional<TruncatedGrid> GridRule::examine(unsigned Block) {
  const Quotient Q = quotientOf(Program.term(At, Launch.Blocks[Axis]), Terms);
  if (!Q.Division)
    return std::nullopt;
  const Term Division = Terms[Q.Division];
  Rounded = Division;
  Count = Division.first();
  Divisor = Division.is(Operator::ShiftRight)
                ? Terms.compute(Operator::ShiftLeft, Terms.constant(1),
                                Division.second())
                : Division.second();
  TruncatedGrid Found{Launch.Node, callsOf(At), Division.Node,
                      Terms.value(Count), Terms.value(Divisor)};
  if (!Found.Divisor)
    Found.Count.reset();
  if (!Found.Count && !Q.InCeil && Found.Divisor > 1 && Launch.Node &&
      !isPadded()) {
    Found.Count = countWithTail(kernelActivity(), Block);
    Found.IsExample = true;
  }
  if (Found.Count ? *Found.Count <= 0 || *Found.Divisor <= 0 ||
                        *Found.Count % *Found.Divisor == 0
                  : !Q.InCeil)
    return std::nullopt;
  const bool IsZero = Found.Count && Found.Count < Found.Divisor;
  if (!Launch.Node)
    return IsZero ? std::optional(Found) : std::nullopt;
  if (isPadded() || Program.isRuledOut(At, Block))
    return std::nullopt;

  const TermId Threads = Program.term(At, Launch.Threads[Axis]);
  const std::optional<int64_t> PerBlock = Terms.value(Threads);
  const bool OnePerThread = Terms.isEqual(Threads, Divisor);
  const Activity Kernel = kernelActivity();
  if (!IsZero &&
      (!(OnePerThread ||
         (PerBlock > 1 && Found.Divisor && *Found.Divisor % *PerBlock == 0)) ||
       !leavesWork(Kernel) || !findComputed([&](const Term &T) {
                                 return (T.is(Operator::Remainder) ||
                                         T.is(Operator::And)) &&
                                        Terms.isEqual(T.first(), Count);
                               }).empty()))
    return std::nullopt;
  const Reliance Others = relianceOn(Division.Node);
  if (!IsZero && Others.Arithmetic)
    return std::nullopt;
  if (!OnePerThread || Others.Arithmetic || !checksBounds(Kernel))
    return Found;
  Found.Repetitions = findComputed([&](const Term &T) {
    return isSameDivision(T) && T.Node != Division.Node && !isGridSize(T.Node);
  });
  Found.SizesBuffers =
      !ByBlock.empty() &&
      llvm::all_of(ByBlock, [&](NodeId Each) { return isUsedWhole(Each); }) &&
      llvm::none_of(Found.Repetitions,
                    [&](NodeId Each) { return relianceOn(Each).Arithmetic; });
  Found.CanRoundUp = Found.SizesBuffers || (ByBlock.empty() && !Others.Sizes);
  return Found;
}

void findTruncatedGrids(Inspector &Program, std::vector<Report> &Found) {
  Program.forEach<Shape>(
      [&](const Shape &F, const Solution &Inside, unsigned Block) {
        for (const unsigned Axis : llvm::seq<unsigned>(F.Blocks.size()))
          Program.search(Inside, [&](Context At) {
            GridRule Rule(Program, F, Axis, At);
            std::optional<TruncatedGrid> One = Rule.examine(Block);
            if (!One)
              One = Rule.examineBlockSize(Block);
            if (One)
              Found.emplace_back(*One);
            return One || Program.Terms.value(Program.term(At, F.Blocks[Axis]));
          });
      });
}

} // namespace thrust_tidy::rules
