#include "lib/analysis/rules/ThreadOrder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"
#include <deque>
#include <set>

namespace thrust_tidy::rules {

using Filter =
    llvm::function_ref<bool(const KernelRuns::Sighting &, bool IsRace)>;

static void addRaces(KernelRuns &Runs, Filter Accepts,
                     std::vector<Report> &Found) {
  std::vector<KernelRuns::Sighting> All = Runs.confirmed(conflictsIn);
  const KernelRuns::Run &Ran = *Runs.example();
  llvm::stable_sort(
      All, [](const KernelRuns::Sighting &A, const KernelRuns::Sighting &B) {
        return std::pair(A.Wrong.Does->Phase, A.Wrong.Does->Within) <
               std::pair(B.Wrong.Does->Phase, B.Wrong.Does->Within);
      });
  // One barrier mostly repairs all the races between two others.
  std::set<unsigned> Regions;
  std::set<int64_t> Stretches;
  for (const KernelRuns::Sighting &Seen : All) {
    const kernel::Touch &First = *Seen.Other.Does, &Second = *Seen.Wrong.Does;
    const kernel::Region &In = Ran.regionOf(First);
    if (!Accepts(Seen, /*IsRace=*/true) ||
        !Regions.insert(First.Region).second ||
        (In.isShared() && !Stretches.insert(First.Passed).second))
      continue;
    const run::Parting Parts = partingOf(First, Second, Ran);
    Race Told{{First.Node, Parts.First, First.Mode,
               First.Is == Ordering::Atomic, Runs.witness(Seen.Other)},
              {Second.Node, Parts.Second, Second.Mode,
               Second.Is == Ordering::Atomic, Runs.witness(Seen.Wrong)},
              In.Node,
              In.isShared(),
              *std::max(First.Offset, Second.Offset),
              (First.Is == Ordering::Atomic ? Second : First).Bytes,
              Parts.Loop};
    Told.IsInWarp = First.Thread / WarpSize == Second.Thread / WarpSize;
    for (const kernel::Touch &Next : Seen.Other.Block->Touches)
      if (!Parts.Loop && !Told.AlsoAcross && &Next > &First &&
          Next.Thread == First.Thread && Next.Node == First.Node &&
          Next.Offset == First.Offset && Next.Passed == Second.Passed)
        Told.AlsoAcross = partingOf(Second, Next, Ran).Loop;
    // A kernel that orders its threads and never asks for its block is written
    // for one block.
    if (Seen.Wrong.Block != Seen.Other.Block &&
        !llvm::is_contained(Runs.Kernel.BlockAxes, true) &&
        Runs.Kernel.HasBarrier)
      Told.Second.With.Culprit = Told.Second.With.Launch;
    Found.emplace_back(std::move(Told));
  }
}

static void judgeOrder(const Solution &Kernel, KernelRuns &Runs, Filter Accepts,
                       std::vector<Report> &Found) {
  if (Runs.example()->isCapped())
    Found.emplace_back(CappedKernel{Kernel.Code->Kernel});
  const size_t Before = Found.size();
  for (const KernelRuns::Sighting &Seen : Runs.confirmed(absencesIn))
    if (Found.size() == Before && Accepts(Seen, /*IsRace=*/false))
      Found.emplace_back(DivergentBarrier{Seen.Wrong.Node, Seen.Other.Node,
                                          Runs.witness(Seen.Wrong),
                                          Runs.witness(Seen.Other)});
  if (Found.size() == Before)
    addRaces(Runs, Accepts, Found);
}

/// A kernel with no launch in sight has a fault only if each usual block that
/// fits it shows the fault.
static void judgeAlone(const Solution &Kernel, Inspector &Program,
                       std::vector<Report> &Found) {
  const Activity Does = activityOf({&Kernel}, Program);
  if ((!Does.HasShared && !Does.HasBarrier) ||
      !llvm::is_contained(Does.ThreadAxes, true))
    return;
  llvm::SmallVector<kernel::Triple> Shapes = usualBlocks(Does);
  if (Kernel.Code->MaxThreads > 0 && !Does.ThreadAxes[1] && !Does.ThreadAxes[2])
    Shapes = {{Kernel.Code->MaxThreads, 1, 1}};
  std::deque<kernel::Launch> Launches;
  std::deque<KernelRuns> Fitting;
  for (const kernel::Triple &Block : Shapes)
    if (const KernelRuns::Run *Ran =
            Fitting
                .emplace_back(Launches.emplace_back(Program, Kernel, Block,
                                                    kernel::Triple{1, 1, 1}),
                              kernel::Purpose::Order)
                .example();
        !Ran || !Ran->fits())
      Fitting.pop_back();
  if (Fitting.empty())
    return;
  std::map<std::pair<const KernelRuns::Run *, bool>, KernelRuns::Sightings>
      Sighted;
  const auto FaultsIn = [&](const KernelRuns::Run &Ran, bool IsRace) -> auto & {
    const auto [Known, IsNew] = Sighted.try_emplace({&Ran, IsRace});
    if (IsNew)
      Known->second = IsRace ? conflictsIn(Ran) : absencesIn(Ran);
    return Known->second;
  };
  judgeOrder(
      Kernel, Fitting.back(),
      [&](const KernelRuns::Sighting &Seen, bool IsRace) {
        // These may be right for a block of one warp, or of one thread.
        if (IsRace &&
            (!Fitting.back().example()->regionOf(*Seen.Wrong.Does).isShared() ||
             (Seen.Wrong.Does->Mode != AccessMode::Read &&
              Seen.Other.Does->Mode != AccessMode::Read &&
              Seen.Wrong.Thread % WarpSize == Seen.Other.Thread % WarpSize)))
          return false;
        return llvm::all_of(Fitting, [&](KernelRuns &Smaller) {
          const KernelRuns::Run &Ran = *Smaller.example();
          return (IsRace ? !Fitting.back().reaches(Ran, Seen)
                         : Ran.Threads.Threads ==
                               kernel::Triple{WarpSize, 1, 1}) ||
                 llvm::any_of(FaultsIn(Ran, IsRace), [&](const auto &Each) {
                   return llvm::is_contained(
                       {std::get<0>(Each.first), std::get<1>(Each.first)},
                       Seen.Wrong.Node);
                 });
        });
      },
      Found);
}

static bool hasFixedBlocks(const kernel::Launch &Launched) {
  return llvm::all_of(Launched.Threads, [&](TermId Each) {
    return Launched.Program.Terms.value(Each);
  });
}

/// The whole chains of calls to a launch. If all are too long to follow, a part
/// of one that shows the block's shape, since a guess at it would be wrong.
static std::vector<Context> chainsTo(const Shape &Launch,
                                     const Solution &Inside, unsigned Block,
                                     Inspector &Program) {
  std::vector<Context> Chains = Program.wholeChains(Inside, Block);
  if (Chains.empty())
    Program.search(Inside, [&](Context At) {
      if (Program.isRuledOut(At, Block))
        return true;
      if (hasFixedBlocks(kernel::Launch(Program, Launch, At, Block)))
        Chains = {At};
      return false;
    });
  return Chains;
}

void findOrderFaults(Inspector &Program, std::vector<Report> &Found) {
  const llvm::TimeTraceScope Scope("thrust-tidy threads");
  std::set<std::vector<unsigned>> Judged;
  Program.forEach<Shape>(
      [&](const Shape &F, const Solution &Inside, unsigned Block) {
        // A shape that the launch spells out is never guessed, even if no
        // sample gets there.
        if (const kernel::Launch Own(Program, F, {&Inside}, Block);
            Own.Kernel && hasFixedBlocks(Own))
          Judged.insert({Own.Kernel.Inside->Function});
        for (const Context At : chainsTo(F, Inside, Block, Program)) {
          const kernel::Launch Launched(Program, F, At, Block);
          if (!Launched.Kernel)
            continue;
          std::vector<unsigned> Key{Launched.Kernel.Inside->Function};
          for (const TermId Each :
               llvm::concat<const TermId>(Launched.Blocks, Launched.Threads))
            Key.push_back(Program.Terms.normal(Each));
          forEach<Argument>(*Launched.Kernel.Inside->Code,
                            [&](unsigned /*Block*/, const Argument &Each) {
                              Key.push_back(Program.Terms.normal(
                                  Program.term(Launched.Kernel, Each.Result)));
                            });
          if (!Judged.insert(Key).second)
            continue;
          KernelRuns Runs(Launched, kernel::Purpose::Order);
          const KernelRuns::Run *Ran = Runs.example();
          if (!Ran || (!hasFixedBlocks(Launched) && !Ran->fits()))
            continue;
          judgeOrder(
              *Launched.Kernel.Inside, Runs,
              [](const KernelRuns::Sighting & /*Seen*/, bool /*IsRace*/) {
                return true;
              },
              Found);
          Judged.insert({Key[0]});
        }
      });
  for (const Solved *Each : Program.Whole.functions())
    if (const Body &Code = *Each->Inside.Code;
        Code.Kernel && !Program.admits(Code))
      Found.emplace_back(CappedKernel{Code.Kernel});
    else if (Code.Kernel && Judged.count({Each->Inside.Function}) == 0)
      judgeAlone(Each->Inside, Program, Found);
}

} // namespace thrust_tidy::rules
