#include "lib/analysis/rules/Reports.h"
#include "llvm/Support/TimeProfiler.h"

namespace thrust_tidy::rules {

NodeId MemoryFault::home() const {
  if (IsStandIn && !Trace.empty())
    return Trace.front().Node;
  if (Crossed.Call)
    return Crossed.Call;
  // The others need the code of the use for their words and their repair.
  return (Is == Fault::Dangling || How == UseKind::Access) && Entry ? Entry
                                                                    : Node;
}

static MemoryFault describe(const Fault &F, const World &Solved) {
  const Demand &U = F.What;
  assert(!U.Pointer.Targets.empty() && "a null pointer is in no wrong place");
  const Target &First = U.Pointer.Targets.front();
  const Object &O = Solved.Heap.object(First.Loc);
  return {F.Is,
          U.Kind,
          U.Mode,
          U.Needs,
          U.Node,
          U.Part,
          U.Entry,
          U.Caller,
          U.Crossed,
          O.In,
          O.Owned,
          O.Is == Object::StandIn,
          Solved.Heap.steps(First.Trace),
          Solved.Heap.steps(F.FreedBy),
          U.Pointer.Targets.size() == 1,
          llvm::any_of(U.Pointer.Targets, [&](const Target &T) {
            return Solved.Verdicts.isRegistered(T.Loc);
          })};
}

static Leak describe(const Loss &Lost, const Memory &Heap) {
  const Object *Origin = &Heap.object(Lost.Site);
  while (Origin->Source != 0)
    Origin = &Heap.object(Origin->Source);
  return {NodeId(Heap.object(Lost.Site).Id), NodeId(Origin->Id), Lost.At,
          Lost.IsInLoop, Origin->In};
}

/// An overrun, or an unwritten part, that comes of a wrong size in bytes is the
/// same bug. So is the leak of memory that gets the wrong release.
static void dropConsequences(std::vector<Report> &Found) {
  llvm::DenseSet<unsigned> Calls, Misfreed;
  for (const Report &Each : Found)
    if (const auto *Wrong = std::get_if<MemoryFault>(&Each);
        Wrong && Wrong->How == UseKind::Release &&
        Wrong->Is != Fault::Dangling && !Wrong->Trace.empty())
      Misfreed.insert(Wrong->Trace.front().Node);
  for (const Report &Each : Found)
    if (const auto *Wrong = std::get_if<WrongByteCount>(&Each)) {
      Calls.insert(Wrong->Call);
      Calls.insert(Wrong->Is == WrongByteCount::BytesAsLimit
                       ? Wrong->Buffers.begin()
                       : Wrong->Buffers.end(),
                   Wrong->Buffers.end());
    }
  llvm::erase_if(Found, [&](const Report &Each) {
    if (const auto *Read = std::get_if<UnwrittenRead>(&Each))
      return llvm::any_of(Read->Writes,
                          [&](NodeId Write) { return Calls.contains(Write); });
    if (const auto *Lost = std::get_if<Leak>(&Each))
      return Misfreed.contains(Lost->Made);
    const auto *Past = std::get_if<Overrun>(&Each);
    return Past && (Calls.contains(Past->Node) || Calls.contains(Past->Buffer));
  });
}

std::vector<Report> reportsOf(Inspector &Program) {
  const llvm::TimeTraceScope Scope("thrust-tidy rules");
  std::vector<Report> Found;
  for (const Fault &F : Program.Whole.Verdicts.faults())
    Found.emplace_back(describe(F, Program.Whole));
  findByteCounts(Program, Found);
  findEmptyScratch(Program, Found);
  findTensorStreams(Program, Found);
  findTruncatedGrids(Program, Found);
  findShortRanges(Program, Found);
  findCopyOverruns(Program, Found);
  findInvalidLaunches(Program, Found);
  findKernelFaults(Program, Found);
  findUnwrittenReads(Program, Found);
  findOrderFaults(Program, Found);
  findStreamConflicts(Program, Found);
  for (const Solved *Each : Program.Whole.functions())
    for (const Loss &Lost : Each->Inside.Losses)
      Found.emplace_back(describe(Lost, Program.Whole.Heap));
  dropConsequences(Found);
  return Found;
}

} // namespace thrust_tidy::rules
