// The part of Replay that asks for another run, in which an unknown value is a
// number: the count of the streams, or an input that decides on a wait.

#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::stream {

/// Enough for a first, a middle and a last stream.
static constexpr int64_t SampleCount = 3;

void Replay::noteBranch(Activation &F, unsigned Block, bool EndsLoop) {
  const Edge &Way = F.At.Inside->Code->Blocks[Block].Edges.front();
  const Source Decides =
      Way.Assumed.empty()
          ? 0
          : Outside.sourceOf(F.Registers[Way.Assumed.front().Subject]);
  if (EndsLoop && Decides != 0)
    Counts[Within] = Decides;
  Tests.resize(Doubts);
  Tests.push_back(!EndsLoop && Outside.isInput(Decides) ? Decides : 0);
}

void Replay::retryWithCount(unsigned Turns) {
  for (unsigned Each = Within;
       Each != 0 && !WantsCount && !Outside.Chosen.Skipped;
       Each = Scopes[Each].Outer)
    if (Scopes[Each].Turn > Turns && Counts.contains(Each)) {
      WantsCount = true;
      Retries = {Outside.with(Counts[Each], SampleCount)};
    }
}

/// \p Wait has finished work that was queued with \p Outer forks open.
void Replay::retryWithout(NodeId Wait, unsigned Outer) {
  if (WantsCount || Outside.Chosen.Skipped || Outer >= Doubts ||
      Outer >= Tests.size() || Tests[Outer] == 0 ||
      llvm::any_of(Retries, [&](const Choice &Each) {
        return Each.Numbers.count(Tests[Outer]) != 0;
      }))
    return;
  for (const int64_t Number : {0, 1}) {
    Choice &Next = Retries.emplace_back(Outside.with(Tests[Outer], Number));
    Next.Skipped = Wait;
    Next.Doubts = Outer;
  }
}

} // namespace thrust_tidy::stream
