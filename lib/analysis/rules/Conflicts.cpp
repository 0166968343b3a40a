// Finds the accesses of two threads that race.

#include "lib/analysis/rules/ThreadOrder.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace thrust_tidy::rules {

using kernel::Touch;
using Party = KernelRuns::Party;

run::Parting partingOf(const Touch &A, const Touch &B,
                       const KernelRuns::Run &Ran) {
  return {Ran.Threads.routeTo(A.Node, A.Within, A.Position),
          Ran.Threads.routeTo(B.Node, B.Within, B.Position)};
}

static bool areUnordered(const Party &First, const Party &Second) {
  const Touch &A = *First.Does, &B = *Second.Does;
  if (First.Block != Second.Block)
    return A.GridPhase == B.GridPhase && !A.WasFenced && !B.WasFenced;
  return A.Thread != B.Thread && A.Passed == B.Passed && !A.IsFenced &&
         !B.IsFenced &&
         (A.Thread / WarpSize != B.Thread / WarpSize ||
          A.PassedInWarp == B.PassedInWarp);
}

/// Whether the order of the two can change what the kernel computes. \p Cell
/// has all that touch the same bytes.
static bool interfere(const Party &Writer, const Party &Other,
                      llvm::ArrayRef<Party> Cell, const KernelRuns::Run &Ran) {
  const Touch &A = *Writer.Does, &B = *Other.Does;
  const bool IsShared = Ran.regionOf(A).isShared();
  if (*A.Offset >= *B.Offset + B.Bytes || *B.Offset >= *A.Offset + A.Bytes ||
      (A.Is == Ordering::Atomic && B.Is == Ordering::Atomic))
    return false;
  // Blocks signal to each other through global memory, on a test of the data.
  const bool ClearsSum =
      A.Is == Ordering::Atomic && B.Mode == AccessMode::Write && B.IsCertain;
  if (IsShared || ClearsSum ? !A.IsCertain && !B.IsCertain
                            : !A.IsCertain || !B.IsCertain)
    return false;
  if (!IsShared && (A.Is == Ordering::Volatile || B.Is == Ordering::Volatile))
    return false;
  if (B.Mode != AccessMode::Read)
    return A.Mode == AccessMode::Update || B.Mode == AccessMode::Update ||
           (A.Value != B.Value && A.Value != 0 && B.Value != 0);
  // A look at the cell may spare the atomic, or be its first guess.
  if (A.Is == Ordering::Atomic) {
    const run::Parting Order = partingOf(A, B, Ran);
    return !Order.IsReversed && !Order.Loop;
  }
  return A.Mode != AccessMode::Write ||
         llvm::none_of(Cell, [&](const Party &Own) {
           return Own.Block == Other.Block && Own.Thread == Other.Thread &&
                  Own.Does < &B && Own.Does->Mode == AccessMode::Write &&
                  Own.Does->Value == A.Value;
         });
}

static KernelRuns::Key keyOf(const Party &A, const Party &B,
                             const KernelRuns::Run &Ran) {
  const unsigned Apart =
      Ran.regionOf(*A.Does).isShared() ? 0
      : A.Block != B.Block
          ? KernelRuns::axesBetween(A.Block->Block, B.Block->Block) << 3U
          : KernelRuns::axesBetween(Ran.Threads.indexOf(A.Thread),
                                    Ran.Threads.indexOf(B.Thread));
  return {std::min(A.Node, B.Node), std::max(A.Node, B.Node), Apart};
}

/// The first few. A cell that many threads write shows its races among them.
static llvm::SmallVector<Party> writersOf(llvm::ArrayRef<Party> Cell) {
  constexpr size_t MaxWriters = 16;
  llvm::SmallVector<Party> Writers;
  for (const Party &Each : Cell)
    if (Each.Does->Mode != AccessMode::Read && Writers.size() < MaxWriters)
      Writers.push_back(Each);
  return Writers;
}

/// The data choose the bin of a histogram, but a warp that counts into an array
/// and uses its first bins in no order has a race for some data.
static void addScatters(const kernel::Trace &Block, const KernelRuns::Run &Ran,
                        KernelRuns::Sightings &Found) {
  llvm::DenseSet<unsigned> Seen;
  for (const Touch &A : Block.Touches) {
    if (A.Offset || A.Is != Ordering::Atomic ||
        Ran.regionOf(A).Is != kernel::Region::Shared ||
        !Ran.regionOf(A).IsArray || !Seen.insert(A.Node).second)
      continue;
    const Party Counter{&Block, A.Thread, A.Node, &A};
    for (const Touch &B : Block.Touches)
      if (const Party User{&Block, B.Thread, B.Node, &B};
          B.Region == A.Region && B.Offset && *B.Offset < WarpSize * B.Bytes &&
          B.IsCertain && B.Is != Ordering::Atomic &&
          A.Thread / WarpSize == B.Thread / WarpSize &&
          areUnordered(Counter, User))
        if (const bool IsBefore = partingOf(A, B, Ran).IsReversed;
            B.Mode != AccessMode::Read || !IsBefore)
          Found.insert({keyOf(Counter, User, Ran),
                        IsBefore ? KernelRuns::Sighting{Counter, User}
                                 : KernelRuns::Sighting{User, Counter}});
  }
}

KernelRuns::Sightings conflictsIn(const KernelRuns::Run &Ran) {
  constexpr int64_t Word = 4;
  std::vector<bool> IsWritten(Ran.Threads.Regions.size());
  for (const kernel::Trace &Block : Ran.Blocks)
    for (const Touch &T : Block.Touches)
      IsWritten[T.Region] = IsWritten[T.Region] || T.Mode != AccessMode::Read;
  // By region, word, and for shared memory the block and the barriers passed.
  llvm::MapVector<std::tuple<unsigned, int64_t, const kernel::Trace *, int64_t>,
                  llvm::SmallVector<Party, 2>>
      Cells;
  for (const kernel::Trace &Block : Ran.Blocks)
    for (const Touch &T : Block.Touches) {
      const bool IsShared = Ran.regionOf(T).isShared();
      if (T.Offset && *T.Offset >= 0 && IsWritten[T.Region] && !Ran.overruns(T))
        for (int64_t At = *T.Offset / Word;
             At * Word < *T.Offset + std::min<int64_t>(T.Bytes, 16); ++At)
          Cells[{T.Region, At, IsShared ? &Block : nullptr,
                 IsShared ? T.Passed : 0}]
              .push_back({&Block, T.Thread, T.Node, &T});
    }
  KernelRuns::Sightings Found;
  for (const auto &Cell : llvm::make_second_range(Cells))
    for (const Party &Writer : writersOf(Cell))
      for (const Party &Other : Cell)
        if (areUnordered(Writer, Other) &&
            !Found.contains(keyOf(Writer, Other, Ran)) &&
            interfere(Writer, Other, Cell, Ran))
          Found[keyOf(Writer, Other, Ran)] =
              partingOf(*Writer.Does, *Other.Does, Ran).IsReversed
                  ? KernelRuns::Sighting{Writer, Other}
                  : KernelRuns::Sighting{Other, Writer};
  for (const kernel::Trace &Block : Ran.Blocks)
    addScatters(Block, Ran, Found);
  return Found;
}

} // namespace thrust_tidy::rules
