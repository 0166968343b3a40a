#include "checks/StreamRaceCheck.h"
#include "checks/Conflicts.h"
#include "checks/Witnesses.h"
#include "checks/Wording.h"
#include "lib/fix/order/CurrentStream.h"

using namespace clang;

namespace thrust_tidy {

static Warning describe(const stream::Breach &Found, const Analysis &Flow) {
  static constexpr struct {
    const char *Text, *Cause, *Advice;
  } Words[] = {
      {"makes a stream under capture wait for an event from outside the "
       "capture, and so fails",
       "the event is recorded here, on a stream that has not joined the "
       "capture",
       "make that stream wait for an event of the capture first"},
      {"ends a capture whose other streams have not all been waited for, and "
       "so fails",
       "this work is never waited for",
       "record an event after that work, and make the first stream wait for "
       "it"},
      {"uses the legacy default stream while a blocking stream is under "
       "capture, and so fails",
       "", "put it on the captured stream"},
      {"is on a stream outside the capture, so it reads memory before the "
       "captured work has written it",
       "that work is captured here, and runs only when the graph is launched",
       "put it on the captured stream"}};
  const Place Call = Flow.placeOf(Found.Node);
  Warning W{Call.Loc,
            (Call.Says.NamesFunction ? quotedCallee(Call) : "Thrust's copy") +
                " " + Words[Found.Is].Text};
  noteAt(W, Flow.placeOf(Found.Cause), Words[Found.Is].Cause);
  noteAt(W, Flow.placeOf(Found.Began), "the capture begins here",
         NoteRole::Origin);
  W.Told.Is = Story::Witnessed;
  W.Fix = {Words[Found.Is].Advice};
  return W;
}

void StreamRaceCheck::inspect(const Analysis &Flow) {
  for (const rules::StreamConflict &Found :
       Flow.reports<rules::StreamConflict>())
    if (!Found.IsOnHost)
      add(describe(Found, Flow, edits()));
  for (const stream::Breach &Found : Flow.reports<stream::Breach>())
    add(describe(Found, Flow));
  for (const rules::TensorOffStream &Found :
       Flow.reports<rules::TensorOffStream>()) {
    const Place Work = Flow.placeOf(Found.Node);
    if (!isFirst(edits().SM.getFileLoc(Work.Loc),
                 edits().SM.getSpellingLoc(Work.Loc)))
      continue;
    Warning W{Work.Loc,
              quotedCallee(Work) +
                  " on the default stream uses a tensor, whose other work is "
                  "on PyTorch's current stream",
              {},
              repairTensorStream(edits(), Found)};
    // The lambdas of AT_DISPATCH say nothing.
    for (const ir::NodeId Call : Found.Calls)
      if (Flow.placeOf(Call).Says.Name != "a lambda")
        noteCalls(W, Call, Flow);
    add(std::move(W));
  }
}

} // namespace thrust_tidy
