// Finds a barrier or a collective that only some of its threads come to.

#include "lib/analysis/rules/ThreadOrder.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::rules {

using kernel::Arrival;
using kernel::Course;

namespace {

/// Compares the barriers of two threads of a block.
class AbsenceRule {
public:
  AbsenceRule(const KernelRuns::Run &Ran, const kernel::Trace &Block,
              KernelRuns::Sightings &Found)
      : Ran(Ran), Block(Block), Found(Found) {}

  void compare(const Course &Comer, const Course &Other);

private:
  bool staysOn(const Course &Other, const Arrival &Missed,
               unsigned Phase) const;
  void compareInWarp(const Course &Comer, llvm::ArrayRef<Arrival> Own,
                     const Course &Other, llvm::ArrayRef<Arrival> Others,
                     bool Waits, unsigned Phase);
  void sight(const Course &Comer, const Arrival &At, const Course &Other,
             NodeId Instead) {
    Found.insert(
        {{At.Node, NoNode, 0},
         {{&Block, Comer.Thread, At.Node}, {&Block, Other.Thread, Instead}}});
  }

  const KernelRuns::Run &Ran;
  const kernel::Trace &Block;
  KernelRuns::Sightings &Found;
};

} // namespace

/// Whether \p Other, which comes to no further barrier, does more than exit. No
/// barrier waits for a thread that has exited.
bool AbsenceRule::staysOn(const Course &Other, const Arrival &Missed,
                          unsigned Phase) const {
  if (!Other.IsWhole || Other.HasReturned || Other.Guesses != Missed.Guesses)
    return false;
  const run::Interpreter::Route Way =
      Ran.Threads.routeTo(Missed.Node, Missed.Within, Missed.Position);
  return (Missed.Of == Barrier::Block && Way.front().Turn != 0) ||
         llvm::any_of(Block.Touches, [&](const kernel::Touch &T) {
           return T.Thread == Other.Thread && T.Phase == Phase && T.IsCertain &&
                  !run::Parting(
                       Way, Ran.Threads.routeTo(T.Node, T.Within, T.Position))
                       .IsReversed;
         });
}

void AbsenceRule::compareInWarp(const Course &Comer,
                                llvm::ArrayRef<Arrival> Own,
                                const Course &Other,
                                llvm::ArrayRef<Arrival> Others, bool Waits,
                                unsigned Phase) {
  if (Comer.Thread / WarpSize != Other.Thread / WarpSize ||
      llvm::any_of(Others, [](const Arrival &Each) {
        return !Each.IsCertain || !Each.Mask;
      }))
    return;
  const auto Names = [](const Arrival &At, const Course &Lane) {
    return At.Mask &&
           (uint64_t(*At.Mask) >> (Lane.Thread % WarpSize) & 1U) != 0;
  };
  // Calls at different places may meet, so that only their number tells.
  int64_t Left = llvm::count_if(
      Others, [&](const Arrival &Each) { return Names(Each, Comer); });
  for (const Arrival &Each : Own)
    if (Each.IsCertain && Names(Each, Other) && --Left < 0)
      for (const Arrival &Missed : Own)
        if (Missed.IsCertain && Names(Missed, Other) &&
            llvm::count_if(Own, [&](const Arrival &A) {
              return A.Node == Missed.Node;
            }) > llvm::count_if(Others, [&](const Arrival &A) {
              return A.Node == Missed.Node;
            }))
          return Waits || staysOn(Other, Missed, Phase)
                     ? sight(Comer, Missed, Other, NoNode)
                     : void();
}

void AbsenceRule::compare(const Course &Comer, const Course &Other) {
  const auto IsOfWarp = [](const Arrival &Each) {
    return Each.Of != Barrier::Block && Each.Of != Barrier::Grid;
  };
  llvm::ArrayRef<Arrival> Own = Comer.Arrivals, Others = Other.Arrivals;
  for (unsigned Phase = 0;; ++Phase) {
    const llvm::ArrayRef<Arrival> Mine = Own.take_while(IsOfWarp),
                                  Theirs = Others.take_while(IsOfWarp);
    Own = Own.drop_front(Mine.size());
    Others = Others.drop_front(Theirs.size());
    if (!Others.empty() &&
        (!Others[0].IsCertain ||
         Others[0].Guesses != (Own.empty() ? Comer.Guesses : Own[0].Guesses)))
      return;
    compareInWarp(Comer, Mine, Other, Theirs, /*Waits=*/!Others.empty(), Phase);
    if (Own.empty() || !Own[0].IsCertain)
      return;
    if (Others.empty())
      return staysOn(Other, Own[0], Phase) ? sight(Comer, Own[0], Other, NoNode)
                                           : void();
    const run::Parting Parts(
        Ran.Threads.routeTo(Own[0].Node, Own[0].Within, Own[0].Position),
        Ran.Threads.routeTo(Others[0].Node, Others[0].Within,
                            Others[0].Position));
    // The barrier to blame is the one that comes first.
    if (Own[0].Node != Others[0].Node || Parts.Loop)
      return Parts.IsReversed ? void()
                              : sight(Comer, Own[0], Other, Others[0].Node);
    Own = Own.drop_front();
    Others = Others.drop_front();
  }
}

KernelRuns::Sightings absencesIn(const KernelRuns::Run &Ran) {
  KernelRuns::Sightings Found;
  for (const kernel::Trace &Block : Ran.Blocks)
    for (const Course &Comer :
         llvm::ArrayRef(Block.Threads).take_front(Block.Scouts))
      for (const Course &Other :
           llvm::ArrayRef(Block.Threads).take_front(Block.Scouts))
        if (&Comer != &Other && !Comer.Arrivals.empty())
          AbsenceRule(Ran, Block, Found).compare(Comer, Other);
  return Found;
}

} // namespace thrust_tidy::rules
