// The rule for memory that queued work may still use.

#include "lib/analysis/rules/Reports.h"
#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"
#include <set>

namespace thrust_tidy::rules {

static StreamConflict::Side describe(const stream::Work &Side,
                                     const run::Interpreter::Route &Way,
                                     NodeId Step) {
  StreamConflict::Side Told{Side.Node,
                            Step,
                            Side.Spans[0].Inner,
                            Side.Spans[0].Does,
                            {},
                            Side.Made,
                            Side.Stream == stream::LegacyStream};
  for (const run::Scope &Each : llvm::drop_begin(llvm::reverse(Way)))
    if (Each.Turn == 0)
      Told.Calls.push_back(Each.Node);
  return Told;
}

void findStreamConflicts(Inspector &Program, std::vector<Report> &Found) {
  const llvm::TimeTraceScope Scope("thrust-tidy streams");
  std::set<const Solution *> Entered;
  std::set<std::pair<NodeId, NodeId>> Told;
  // Callers come after their callees. One that no run has entered is run on its
  // own.
  for (const Solved *Each : llvm::reverse(Program.Whole.functions())) {
    stream::Replay Host(Program);
    if (Each->Inside.Code->Runs != Side::Host || Each->Inside.Code->IsPartial ||
        Entered.count(&Each->Inside) != 0 || !Host.queuesWork(Each->Inside))
      continue;
    Host.replay(Each->Inside);
    Entered.insert(Host.Entered.begin(), Host.Entered.end());
    for (const auto &[First, Second, Buffer, Wait, NeedsOneStream, MayHang] :
         Host.Conflicts) {
      const run::Interpreter::Route Earlier =
                                        Host.routeTo(First.Node, First.Within,
                                                     First.Position),
                                    Later =
                                        Host.routeTo(Second.Node, Second.Within,
                                                     Second.Position);
      const run::Parting Parts(Earlier, Later);
      if (Told.emplace(Second.Node, Parts.Second).second)
        Found.emplace_back(StreamConflict{describe(First, Earlier, Parts.First),
                                          describe(Second, Later, Parts.Second),
                                          !Second.Stream, Buffer, Wait,
                                          Parts.Loop, NeedsOneStream, MayHang});
    }
  }
}

} // namespace thrust_tidy::rules
