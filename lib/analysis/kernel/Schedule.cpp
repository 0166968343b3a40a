// The part of Simulation that chooses blocks and threads, and bounds their
// work.

#include "lib/analysis/kernel/Simulation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <algorithm>

namespace thrust_tidy::kernel {

/// For the first and the last thread, for the other scouts, and for all the
/// rest of a block together.
static constexpr int64_t EdgeSteps = 50'000, ScoutSteps = 3000,
                         CrowdSteps = 200'000;
/// For the rest of its way, once a thread has had its share. What a loop
/// changes then becomes unknown, so that it ends.
static constexpr int64_t LastSteps = 1500;
/// For a thread and for one loop of it, if only the order matters.
static constexpr int64_t OrderSteps = 40'000, LoopSteps = 1000;
static constexpr size_t MaxBlocks = 4, MaxPartners = 6;

/// The threads that stand for a block: those at its corners, those that trees,
/// stencils and transposes pair with the first, and those at which a count
/// ends.
llvm::SetVector<unsigned> Simulation::scouts(bool AreFew) {
  const int64_t Row = Threads[0], Plane = Row * Threads[1],
                All = Plane * Threads[2];
  llvm::SetVector<unsigned> Chosen;
  const auto Add = [&](std::initializer_list<int64_t> Numbers) {
    for (const int64_t Each : Numbers)
      if (Each >= 0 && Each < All)
        Chosen.insert(Each);
  };
  Add({0, All - 1, 1});
  if (AreFew)
    return Chosen;
  Add({Row - 1, All - Row, Row, Plane});
  if (For == Purpose::Reach) {
    for (const int64_t Count : Counts)
      Add({Count % Row, Count % Threads[1] * Row});
    return Chosen;
  }
  for (int64_t Power = 2; Power < All; Power *= 2)
    Add({Power});
  Add({3, 31, Row + 1, All / 2});
  return Chosen;
}

/// A block mostly fills a shared array in the order of its threads. So for each
/// read in the code, this runs one thread whose cell it reads.
void Simulation::runPartners() {
  const unsigned Count = Threads[0] * Threads[1] * Threads[2];
  const auto IsNew = [&](unsigned Number) {
    return Number < Count &&
           llvm::none_of(
               Log.Threads,
               [&](const Course &Each) { return Each.Thread == Number; });
  };
  llvm::SmallDenseSet<unsigned> Reads;
  for (const Touch &T : Log.Touches)
    if (Reads.size() < MaxPartners && T.Mode == AccessMode::Read &&
        T.Offset >= 0 && Regions[T.Region].isShared() &&
        !Reads.contains(T.Node))
      if (const unsigned Owner = *T.Offset / T.Bytes % Count;
          IsNew(Owner) && Partners.insert(Owner))
        Reads.insert(T.Node);
  for (const unsigned Number : Partners)
    if (IsNew(Number))
      runThread(Number, OrderSteps);
}

std::vector<Trace> Simulation::run() {
  std::vector<Trace> All;
  if (!Launched.Kernel || Launched.Kernel.Inside->Code->IsPartial)
    return All;
  Kernel = &activate(Launched.Kernel);
  passArguments();
  const Triple Last{Blocks[0] - 1, Blocks[1] - 1, Blocks[2] - 1};
  llvm::SmallVector<Triple> Chosen;
  if (For == Purpose::Order) {
    // The first block may be at a border, and the last may have idle threads.
    Chosen = {{},
              Last,
              {Last[0] > 0, 0, 0},
              {0, Last[1] > 0, 0},
              {0, 0, Last[2] > 0}};
  } else {
    Chosen = {Last, {}};
    for (const int64_t Count : Counts)
      Chosen.push_back({Count / Threads[0] % Blocks[0], Last[1], Last[2]});
  }
  for (const Triple &Index : Chosen)
    if (All.size() < MaxBlocks && llvm::none_of(All, [&](const Trace &Done) {
          return Done.Block == Index;
        }))
      All.push_back(runBlock(Index, All.empty()));
  return All;
}

Trace Simulation::runBlock(Triple Index, bool IsFirst) {
  Log = {Index};
  const unsigned Count = Threads[0] * Threads[1] * Threads[2];
  const bool Orders = For == Purpose::Order;
  const llvm::SetVector<unsigned> Scouts =
      scouts(/*AreFew=*/Orders && !IsFirst);
  int64_t Most = 0;
  for (const unsigned Number : Scouts) {
    const int64_t Steps =
        Orders ? OrderSteps
               : LastSteps + (Number == 0 || Number + 1 == Count ? EdgeSteps
                                                                 : ScoutSteps);
    runThread(Number, Steps);
    Most = std::max(Most, Number == 0 && Count > 1 ? 0 : Steps - StepsLeft);
  }
  const bool HasShared =
      llvm::any_of(Regions, [](const Region &Each) { return Each.isShared(); });
  Log.Scouts = Log.Threads.size();
  const bool MayShare = HasShared && IsFirst;
  if (Most * Count > (Orders     ? MayShare * CrowdSteps / 2
                      : MayShare ? CrowdSteps
                                 : CrowdSteps / 5)) {
    Log.WholePhases = 0;
    if (Orders && MayShare)
      runPartners();
  } else {
    for (const unsigned Number : llvm::seq(Count))
      if (!Scouts.contains(Number))
        runThread(Number, Orders ? OrderSteps : LastSteps + ScoutSteps);
  }
  return std::move(Log);
}

void Simulation::runThread(unsigned Number, int64_t Steps) {
  ThreadIndex = indexOf(Number);
  Present = {};
  Present.Thread = Number;
  StepsLeft = Steps;
  HasPolled = HasExchanged = false;
  Now.clear();
  for (const unsigned Each : Parameters)
    Regions[Each].IsChanged = false;
  const size_t Before = Log.Touches.size();
  Log.Threads.push_back({Number});
  if (runFunction(*Kernel) && StepsLeft > 0) {
    Log.Threads.back().IsWhole = true;
    Log.Threads.back().HasReturned = Kernel->HasReturned;
    return;
  }
  Log.WholePhases = std::min(Log.WholePhases, Present.Phase);
  Log.IsCapped |= StepsLeft <= 0;
  // A thread that fails an assert has sizes that the code rules out.
  if (StepsLeft > 0) {
    Log.Touches.resize(Before);
    Log.Threads.pop_back();
  }
}

bool Simulation::isEvent(const Fact &Any) const {
  const auto *Met = std::get_if<Barrier>(&Any);
  return Met && (Met->Of == Barrier::Block || Met->Of == Barrier::Grid);
}

bool Simulation::cutsShort(const Activation &F, const Loop &Turning) {
  if (For == Purpose::Reach) {
    Log.IsCapped |= StepsLeft < LastSteps;
    return StepsLeft < LastSteps;
  }
  const int64_t Spent = Turning.Steps - StepsLeft;
  if (Events == Turning.Events)
    return Turning.Turn > 2 && Spent > LoopSteps;
  const auto Last = LastTurns.try_emplace({&F, Turning.Head}, ~0U).first;
  if (Last->second == ~0U && Turning.Turn > 2 && Spent > 3 * LoopSteps &&
      Log.Threads.size() == 1)
    Last->second = Turning.Turn;
  return Turning.Turn >= Last->second;
}

std::optional<unsigned> Simulation::guess(Activation &F, unsigned Block,
                                          llvm::ArrayRef<unsigned> Ways) {
  if (For == Purpose::Reach || Doubts != 0)
    return std::nullopt;
  std::optional<unsigned> Way = guessTurn(F, Block, Ways, /*Leaves=*/true);
  for (const unsigned Each : Ways)
    if (!Way && leadsToEvent(F, Block, Each))
      Way = Each;
  if (Way)
    Log.Threads.back().Guesses = run::mix(Log.Threads.back().Guesses, *Way);
  return Way;
}

} // namespace thrust_tidy::kernel
