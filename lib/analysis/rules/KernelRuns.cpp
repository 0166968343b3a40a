#include "lib/analysis/rules/KernelRuns.h"
#include "lib/analysis/ir/Structure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace thrust_tidy::rules {

/// \p Sizes with the extent of each buffer that the kernel gets.
static llvm::SmallVector<TermId> withExtents(llvm::SmallVector<TermId> Sizes,
                                             const kernel::Launch &Launched,
                                             const Activity &Kernel) {
  TermTable &Terms = Launched.Program.Terms;
  const std::array Paths{Valuation(Terms, /*IsLate=*/false),
                         Valuation(Terms, /*IsLate=*/true)};
  const auto AddSize = [&](TermId Size) {
    if (!llvm::is_contained(Sizes, Size))
      Sizes.push_back(Size);
  };
  const auto Add = [&](TermId Pointer) {
    if (const TermId Buffer = wholeBufferOf(Pointer, Terms))
      return AddSize(Terms[Buffer].second());
    // It may be in one of several, as when a loop swaps two.
    for (const Valuation &Path : Paths)
      if (const TermId Buffer = wholeBufferOf(Path.chosen(Pointer), Terms)) {
        AddSize(Terms[Buffer].second());
        // This is zero on each path, and makes the samples try both.
        const TermId Choice = lineageOf(Pointer, Terms).back();
        AddSize(Terms.minus(Choice, Choice));
      }
  };
  for (const Passed &Each : Launched.Kernel.In->Bound.call().Arguments)
    Add(Launched.Program.term(Launched.At, Each.Value));
  for (const Access &Each : Kernel.Accesses)
    Add(Each.Pointer);
  return Sizes;
}

/// The whole numbers that the kernel gets, and the numbers in the objects that
/// it gets, as far as a sample has room.
static llvm::SmallVector<TermId> argumentsOf(const kernel::Launch &Launched) {
  llvm::SmallVector<TermId> All;
  llvm::DenseSet<unsigned> Objects;
  const Valuation Any(Launched.Program.Terms, /*IsLate=*/false);
  llvm::SetVector<TermId> Symbols;
  for (const TermId Each :
       llvm::concat<const TermId>(Launched.Blocks, Launched.Threads))
    Any.addSymbols(Each, Symbols);
  const auto Add = [&](Reg Number) {
    const TermId Id = Launched.Program.term(Launched.Kernel, Number);
    llvm::SetVector<TermId> More = Symbols;
    Any.addSymbols(Id, More);
    if (More.size() > Samples::MaxSymbols)
      return;
    Symbols = More;
    All.push_back(Id);
  };
  for (const Block &Each : Launched.Kernel.Inside->Code->Blocks)
    for (const Fact &Step : Each.Facts)
      std::visit(
          Match{[&](const Argument &F) {
                  if (F.IsInteger)
                    Add(F.Result);
                  else if (!F.Holds)
                    Objects.insert(F.Result);
                },
                [&](const Member &F) {
                  if (Objects.contains(F.Object))
                    Objects.insert(F.Result);
                },
                [&](const Store &F) { Objects.erase(F.Address); },
                [&](const Load &F) {
                  if (F.Holds == Scalar::Number &&
                      Objects.contains(F.Address) &&
                      !variesWith(Launched.Kernel.Inside->Terms[F.Result],
                                  Dimension::ThreadIndex, std::nullopt,
                                  Launched.Program.Terms))
                    Add(F.Result);
                },
                [](const auto & /*Other*/) {}},
          Step);
  return All;
}

KernelRuns::KernelRuns(const kernel::Launch &Launched, kernel::Purpose For,
                       llvm::SmallVector<TermId> Sizes)
    : Kernel(Launched.Kernel ? activityOf(Launched.Kernel, Launched.Program)
                             : Activity()),
      Launched(Launched), For(For),
      Extents(!Launched.Kernel ? Sizes
              : For == kernel::Purpose::Order
                  ? argumentsOf(Launched)
                  : withExtents(std::move(Sizes), Launched, Kernel)),
      Sizes(Launched.samples(Extents)) {
  if (For == kernel::Purpose::Order)
    preferUsualShape();
  if (!Launched.Kernel ||
      !Launched.Program.admits(*Launched.Kernel.Inside->Code))
    return;
  IsWorthRunning =
      !Extents.empty() || Kernel.HasShared || For == kernel::Purpose::Order;
  forEach<Decay>(*Launched.Kernel.Inside->Code,
                 [&](unsigned /*Block*/, const Decay & /*Array*/) {
                   IsWorthRunning = true;
                 });
  forEach<Compute>(*Launched.Kernel.Inside->Code, [&](unsigned /*Block*/,
                                                      const Compute &Each) {
    if (Each.Does == Operator::ShiftLeft)
      if (const TermId Count =
              Launched.Program.term(Launched.Kernel, Each.Right);
          !Launched.Program.Terms.mentions(
              Count, [](const Term &T) { return T.Is == Term::Operation; }))
        this->Sizes.shiftsBy(Count);
  });
}

llvm::SmallVector<kernel::Triple> usualBlocks(const Activity &Kernel) {
  if (Kernel.ThreadAxes[2])
    return {{4, 4, 4}, {8, 8, 4}};
  if (Kernel.ThreadAxes[1])
    return {{8, 8, 1}, {32, 8, 1}, {16, 16, 1}};
  return {{32, 1, 1}, {64, 1, 1}, {256, 1, 1}};
}

/// A shape of which nothing is known is taken to have only the axes that the
/// kernel asks for, or whose length it is given.
void KernelRuns::preferUsualShape() {
  for (const unsigned Axis : {0, 1, 2}) {
    Sizes.prefer(Launched.Threads[Axis], Kernel.ThreadAxes[Axis]
                                             ? usualBlocks(Kernel).back()[Axis]
                                             : 1);
    if (!Kernel.BlockAxes[Axis] && llvm::none_of(Extents, [&](TermId Each) {
          return Launched.Program.Terms.isEqual(Each, Launched.Blocks[Axis]);
        }))
      Sizes.prefer(Launched.Blocks[Axis], 1);
  }
}

bool KernelRuns::Run::overruns(const kernel::Touch &T) const {
  const std::optional<int64_t> &Extent = regionOf(T).Bytes;
  return T.IsCertain && T.Offset && Extent &&
         (*T.Offset < 0 || *T.Offset + T.Bytes > *Extent);
}

bool KernelRuns::Run::isCapped() const {
  return llvm::any_of(
      Blocks, [](const kernel::Trace &Block) { return Block.IsCapped; });
}

bool KernelRuns::Run::fits() const {
  return llvm::all_of(Blocks, [&](const kernel::Trace &Block) {
    return !Block.Threads.empty() &&
           llvm::none_of(Block.Touches, [&](const kernel::Touch &T) {
             return regionOf(T).isShared() && overruns(T);
           });
  });
}

unsigned KernelRuns::axesBetween(const kernel::Triple &A,
                                 const kernel::Triple &B) {
  return (A[0] != B[0] ? 1U : 0U) | (A[1] != B[1] ? 2U : 0U) |
         (A[2] != B[2] ? 4U : 0U);
}

void KernelRuns::sight(Sightings &All, const kernel::Touch &T,
                       const kernel::Trace &Block) {
  const Party New{&Block, T.Thread, T.Node, &T};
  Party &Old = All.insert({{T.Node, NoNode, 0}, {New}}).first->second.Wrong;
  if (Old.Block == &Block && T.Thread < Old.Thread)
    Old = New;
}

const KernelRuns::Run &KernelRuns::runWith(const Valuation &Sample) {
  const auto First = Runs.find(&*Sizes.example());
  return Runs
      .try_emplace(&Sample, Launched, Sample, For,
                   First == Runs.end() ? nullptr : &First->second.Threads)
      .first->second;
}

const KernelRuns::Run *KernelRuns::example() {
  return IsWorthRunning && Sizes.example() ? &runWith(*Sizes.example())
                                           : nullptr;
}

/// The turn of each loop that \p T is in.
static llvm::SmallVector<unsigned> turnsOf(const kernel::Touch &T,
                                           const KernelRuns::Run &Ran) {
  return llvm::map_to_vector(Ran.Threads.routeTo(T.Node, T.Within, T.Position),
                             [](const run::Scope &Each) { return Each.Turn; });
}

bool KernelRuns::reaches(const Run &Ran, const Sighting &Seen) {
  const Run &First = *example();
  const auto IsThere = [&](const kernel::Trace &Block, const Party &Who) {
    const auto IsIt = [&](const auto &Each) { return Each.Node == Who.Node; };
    if (!Seen.Other.Block)
      return llvm::any_of(Block.Touches, IsIt);
    if (Who.Does)
      return llvm::any_of(Block.Touches, [&](const kernel::Touch &T) {
        return IsIt(T) && T.Thread == Who.Thread &&
               turnsOf(T, Ran) == turnsOf(*Who.Does, First);
      });
    return llvm::any_of(Block.Threads, [&](const kernel::Course &Each) {
      return Each.Thread == Who.Thread &&
             (!Who.Node || llvm::any_of(Each.Arrivals, IsIt));
    });
  };
  for (const kernel::Trace &Block : Ran.Blocks)
    for (const kernel::Trace &Beside : Ran.Blocks)
      if (IsThere(Block, Seen.Wrong) &&
          (!Seen.Other.Block ||
           (axesBetween(Block.Block, Beside.Block) ==
                axesBetween(Seen.Wrong.Block->Block, Seen.Other.Block->Block) &&
            IsThere(Beside, Seen.Other))))
        return true;
  return false;
}

/// Whether each thread that comes to \p Node loses track of its index there.
static bool losesCount(const KernelRuns::Run &Ran, NodeId Node) {
  return llvm::all_of(Ran.Blocks, [&](const kernel::Trace &Block) {
    llvm::SmallDenseMap<unsigned, bool> IsLost;
    for (const kernel::Touch &T : Block.Touches)
      if (T.Node == Node)
        IsLost[T.Thread] |= !T.Offset;
    return !llvm::is_contained(llvm::make_second_range(IsLost), false);
  });
}

Samples::Verdict KernelRuns::judgeWithout(const Run &Other,
                                          const Sighting &Seen) {
  // The index of a thread wraps in such a grid.
  if (Other.Threads.Blocks[0] > INT32_MAX / Other.Threads.Threads[0])
    return Samples::NotReached;
  const bool Counts = For == kernel::Purpose::Order
                          ? Other.fits()
                          : !Other.isCapped() || example()->isCapped() ||
                                !losesCount(Other, Seen.Wrong.Node);
  return Counts && reaches(Other, Seen) ? Samples::Right : Samples::NotReached;
}

std::vector<KernelRuns::Sighting>
KernelRuns::confirmed(llvm::function_ref<Sightings(const Run &)> Find) {
  std::vector<Sighting> All;
  const Run *First = example();
  std::map<const Valuation *, Sightings> Found;
  for (const auto &Each : First ? Find(*First) : Sightings())
    if (Sizes.confirm(
            [&](const Valuation &Sample) {
              const Run &Other = runWith(Sample);
              if (!Found.count(&Sample))
                Found[&Sample] = Find(Other);
              return Found[&Sample].contains(Each.first)
                         ? Samples::Wrong
                         : judgeWithout(Other, Each.second);
            },
            /*Unmade=*/For == kernel::Purpose::Reach ? Samples::Right
                                                     : Samples::NotReached))
      All.push_back(Each.second);
  return All;
}

bool KernelRuns::everReaches(NodeId Node) {
  bool IsReached = false;
  const auto Judge = [&](const Valuation &Sample) {
    for (const kernel::Trace &Block : runWith(Sample).Blocks)
      IsReached |= llvm::any_of(Block.Touches, [&](const kernel::Touch &T) {
        return T.Node == Node;
      });
    return IsReached ? Samples::Right : Samples::NotReached;
  };
  if (example() && Judge(example()->Sample) == Samples::NotReached)
    Sizes.confirm(Judge, /*Unmade=*/Samples::NotReached);
  return IsReached;
}

/// \p Index up to the last axis that \p Lengths has.
static std::vector<int64_t> usedAxes(const kernel::Triple &Index,
                                     const kernel::Triple &Lengths) {
  return {Index.begin(), Index.begin() + (Lengths[2] > 1   ? 3
                                          : Lengths[1] > 1 ? 2
                                                           : 1)};
}

Witness KernelRuns::witness(const Party &Seen) {
  const kernel::Simulation &Ran = example()->Threads;
  return {Sizes.named(),
          {},
          NoNode,
          Launched.Fact ? Launched.Fact->Node : NoNode,
          usedAxes(Ran.indexOf(Seen.Thread), Ran.Threads),
          usedAxes(Seen.Block->Block, Ran.Blocks)};
}

} // namespace thrust_tidy::rules
