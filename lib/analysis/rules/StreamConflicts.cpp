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

static StreamConflict describe(const stream::Conflict &Found,
                               const stream::Replay &Host, NodeId Skipped) {
  const auto RouteTo = [&](const stream::Work &Side) {
    return Host.routeTo(Side.Node, Side.Within, Side.Position);
  };
  const run::Interpreter::Route Earlier = RouteTo(Found.First),
                                Later = RouteTo(Found.Second);
  const run::Parting Parts(Earlier, Later);
  return {describe(Found.First, Earlier, Parts.First),
          describe(Found.Second, Later, Parts.Second),
          !Found.Second.Stream,
          Found.Buffer,
          Found.Wait,
          Parts.Loop,
          Found.NeedsOneStream,
          Found.MayHang,
          Found.IsInCapture,
          Skipped};
}

void findStreamConflicts(Inspector &Program, std::vector<Report> &Found) {
  const llvm::TimeTraceScope Scope("thrust-tidy streams");
  constexpr size_t MaxRuns = 8;
  run::Outlines Outlined;
  std::set<const Solution *> Entered;
  std::set<std::pair<NodeId, NodeId>> Told;
  std::set<std::tuple<NodeId, bool, std::vector<NodeId>>> Placed;
  // Callers come after their callees. One that no run has entered is run on its
  // own.
  for (const Solved *Each : llvm::reverse(Program.Whole.functions())) {
    if (Each->Inside.Code->Runs != Side::Host || Each->Inside.Code->IsPartial ||
        Entered.count(&Each->Inside) != 0)
      continue;
    std::vector<stream::Choice> Choices(1);
    for (size_t Run = 0; Run < std::min(Choices.size(), MaxRuns); ++Run) {
      stream::Replay Host(Program, Outlined, Choices[Run]);
      if (!Host.queuesWork(Each->Inside))
        break;
      Host.replay(Each->Inside);
      llvm::append_range(Choices, Host.Retries);
      for (const stream::Conflict &One : Host.Conflicts)
        if (const StreamConflict New =
                describe(One, Host, Choices[Run].Skipped);
            Told.emplace(New.Second.Node, New.Second.Step).second)
          Found.emplace_back(New);
      for (const stream::Breach &One : Host.Breaches)
        if (Told.emplace(One.Node, NoNode).second)
          Found.emplace_back(One);
      // Only the first run stands for all inputs.
      if (Run != 0)
        continue;
      Entered.insert(Host.Entered.begin(), Host.Entered.end());
      for (const stream::Placement &One : Host.Placements)
        if (Placed.emplace(One.Node, One.FitsDefaultStream, One.Names).second)
          Found.emplace_back(One);
    }
  }
}

} // namespace thrust_tidy::rules
