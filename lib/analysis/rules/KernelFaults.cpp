// The rules for what the threads of one launch show: accesses out of bounds,
// and reads of shared memory that nothing has written.

#include "lib/analysis/rules/Blame.h"
#include "lib/analysis/rules/KernelRuns.h"

namespace thrust_tidy::rules {

using kernel::Region;
using kernel::Touch;

static KernelRuns::Sightings overrunsIn(const KernelRuns::Run &Ran) {
  KernelRuns::Sightings Found;
  for (const kernel::Trace &Block : Ran.Blocks)
    for (const Touch &T : Block.Touches)
      if (Ran.overruns(T))
        KernelRuns::sight(Found, T, Block);
  return Found;
}

/// Whether \p Ran stays within the dynamic shared memory if that has one \p
/// Unit for each byte.
static bool fitsAsElements(const KernelRuns::Run &Ran, int64_t Unit) {
  int64_t End = 0, Given = 0;
  for (const kernel::Trace &Block : Ran.Blocks)
    for (const Touch &T : Block.Touches)
      if (const Region &In = Ran.regionOf(T); In.Is == Region::DynamicShared) {
        if (!T.Offset || *T.Offset < 0 || T.Bytes != Unit)
          return false;
        End = std::max(End, *T.Offset + T.Bytes);
        Given = In.Bytes.value_or(0);
      }
  return End == Given * Unit;
}

/// The argument that sizes the dynamic shared memory; the launch, if it has
/// none.
static NodeId sizeOrLaunch(const kernel::Launch &Launched) {
  const Term &Size =
      Launched.Program
          .Terms[Launched.At.Inside->Terms[Launched.Fact->SharedBytes]];
  return Size.Is == Term::Handed ? Size.Node : Launched.Fact->Node;
}

/// The one parameter that is \p Elements in the example.
static std::optional<unsigned> parameterThatIs(int64_t Elements,
                                               KernelRuns &Runs,
                                               const kernel::Launch &Launched) {
  llvm::SmallVector<unsigned> Found;
  forEach<Argument>(*Launched.Kernel.Inside->Code, [&](unsigned /*Block*/,
                                                       const Argument &Each) {
    if (Each.IsInteger && Runs.example()->Sample(Launched.Program.term(
                              Launched.Kernel, Each.Result)) == Elements)
      Found.push_back(Each.Position - FirstPosition);
  });
  return Found.size() == 1 ? std::optional(Found[0]) : std::nullopt;
}

static std::vector<Overrun> judgeBounds(KernelRuns &Runs,
                                        const kernel::Launch &Launched) {
  std::vector<Overrun> Found;
  for (const KernelRuns::Sighting &Seen : Runs.confirmed(overrunsIn)) {
    const Touch &T = *Seen.Wrong.Does;
    const Region &In = Runs.example()->regionOf(T);
    // One guard or one size mostly repairs all that a thread does out of
    // bounds.
    if (llvm::any_of(
            Found, [&](const Overrun &Old) { return Old.Buffer == In.Node; }) ||
        (In.Is == Region::Global &&
         llvm::any_of(Found, [&](const Overrun &Old) {
           return Old.With.Thread == Runs.witness(Seen.Wrong).Thread;
         })))
      continue;
    const bool IsDynamic = In.Is == Region::DynamicShared;
    Found.push_back({T.Node, T.Mode, *T.Offset, T.Bytes, *In.Bytes, In.Node,
                     IsDynamic ? sizeOrLaunch(Launched) : NoNode,
                     IsDynamic && fitsAsElements(*Runs.example(), T.Bytes),
                     Runs.witness(Seen.Wrong)});
    if (In.Is == Region::Global && *T.Offset == *In.Bytes &&
        !Runs.Kernel.HasBarrier && !Runs.Kernel.IsPartial)
      Found.back().Count = parameterThatIs(*In.Bytes / T.Bytes, Runs, Launched);
  }
  return Found;
}

/// The reads of shared cells that no thread of the block may have written by
/// then.
static KernelRuns::Sightings unwrittenSharedIn(const KernelRuns::Run &Ran) {
  KernelRuns::Sightings Found;
  constexpr int64_t Anywhere = -1;
  for (const kernel::Trace &Block : Ran.Blocks) {
    // By region and byte: the first writes of two threads, since one of them
    // may be the reader.
    llvm::DenseMap<std::pair<unsigned, int64_t>, std::array<const Touch *, 2>>
        First;
    for (const Touch &T : Block.Touches)
      if (Ran.regionOf(T).isShared() &&
          (T.Mode == AccessMode::Write || T.Mode == AccessMode::Unknown))
        for (int64_t Byte = 0; Byte < (T.Offset ? T.Bytes : 1); ++Byte) {
          auto &[Old, Other] =
              First[{T.Region, T.Offset ? *T.Offset + Byte : Anywhere}];
          if (!Old || T.Phase < Old->Phase)
            Other = std::exchange(Old, &T);
          else if (T.Thread != Old->Thread &&
                   (!Other || T.Phase < Other->Phase))
            Other = &T;
        }
    for (const Touch &T : Block.Touches) {
      if (!Ran.regionOf(T).isShared() ||
          (T.Mode != AccessMode::Update &&
           (T.Mode != AccessMode::Read || !T.IsCertain)) ||
          T.Phase >= Block.WholePhases ||
          (T.Offset &&
           (*T.Offset < 0 || *T.Offset + T.Bytes > Ran.regionOf(T).Bytes)))
        continue;
      const auto Precedes = [&](const std::array<const Touch *, 2> &Writes) {
        return llvm::any_of(Writes, [&](const Touch *Write) {
          return Write && Write->Region == T.Region &&
                 (!Block.HasSurePhases || Write->Phase < T.Phase ||
                  (Write->Phase == T.Phase &&
                   (Write->Thread != T.Thread || Write < &T)));
        });
      };
      const bool IsWritten =
          T.Offset && T.IsCertain
              ? Precedes(First.lookup({T.Region, Anywhere})) ||
                    llvm::any_of(llvm::seq(T.Bytes),
                                 [&](int64_t Byte) {
                                   return Precedes(First.lookup(
                                       {T.Region, *T.Offset + Byte}));
                                 })
              : llvm::any_of(llvm::make_second_range(First), Precedes);
      if (!IsWritten)
        KernelRuns::sight(Found, T, Block);
    }
  }
  return Found;
}

static std::vector<UnwrittenRead> judgeShared(KernelRuns &Runs) {
  std::vector<UnwrittenRead> Found;
  for (const KernelRuns::Sighting &Seen : Runs.confirmed(unwrittenSharedIn))
    if (const NodeId Buffer = Runs.example()->regionOf(*Seen.Wrong.Does).Node;
        llvm::none_of(Found, [&](const UnwrittenRead &Old) {
          return Old.Buffer == Buffer;
        }))
      Found.push_back({Seen.Wrong.Does->Node,
                       Seen.Wrong.Does->Mode,
                       Buffer,
                       /*IsShared=*/true,
                       Seen.Wrong.Does->Offset,
                       {},
                       Runs.witness(Seen.Wrong)});
  return Found;
}

void findKernelFaults(Inspector &Program, std::vector<Report> &Found) {
  Program.forEach<Shape>(
      [&](const Shape &F, const Solution &Inside, unsigned Block) {
        judgeCallers(
            Program, Inside, Block, Found,
            [&](Context At) {
              const kernel::Launch Launched(Program, F, At, Block);
              KernelRuns Runs(Launched, kernel::Purpose::Reach);
              // Threads that share their work by rows and columns are written
              // for one shape.
              const bool IsShaped = Program.Terms.value(Launched.Threads[1]) &&
                                    Program.Terms.value(Launched.Threads[2]);
              if (IsShaped && Program.callers(At).empty())
                for (UnwrittenRead &Each : judgeShared(Runs)) {
                  Each.With.Calls = callsOf(At);
                  Found.emplace_back(std::move(Each));
                }
              return judgeBounds(Runs, Launched);
            },
            [](const Overrun &Each) { return Each.Node; });
      });
}

} // namespace thrust_tidy::rules
