#include "checks/SystemMismatchCheck.h"
#include "lib/fix/device/HostMarks.h"
#include "lib/fix/pointer/DispatchRepair.h"

using namespace clang;

namespace thrust_tidy {

void SystemMismatchCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::SystemMismatch)) {
    // However often the tagged pointer is used, the tag is the one bug.
    if (const TraceStep *Tag = F->find(ir::Event::Tagged);
        Tag && F->Needs == Space::Device) {
      if (!isFirst(Tag->At.Loc))
        continue;
      Warning W{Tag->At.Loc,
                "a pointer to host memory is declared to point to the device",
                tell({F->Trace.data(), Tag})};
      W.Notes.push_back(
          {F->Use.Loc, "used as device memory here", NoteRole::Use});
      W.Fix.Advice =
          "a cast moves no data; copy it to a 'thrust::device_vector'";
      report(std::move(W));
      continue;
    }
    const auto *Call = F->Use.as<CallExpr>();
    const auto Model = Call ? algorithmOf(*Call) : std::nullopt;
    if (!Model || !isFirst(F->Use.Loc, culpritOf(*F)))
      continue;
    Warning W{F->Use.Loc,
              subject({Call->getArg(F->Position), F->Use.D}) + " points to " +
                  nameOf(F->In) + ", but " +
                  (Model->HasPolicy ? "its policy makes "
                                    : "its other iterators make ") +
                  quoted(F->Use.D) + " run on the " +
                  (F->Needs == Space::Host ? "host" : "GPU"),
              tell(F->Trace)};
    W.Fix = repairPolicy(edits(), Flow, *Call);
    blame(*F, std::move(W));
  }
  for (const DeviceCallable &Found : findDeviceCallables(Flow))
    if (!Found.HasGpuPointers)
      add({Found.Call->getBeginLoc(),
           quotedCallee(*Found.Call) +
               " runs on the host, but its functor exists only on the GPU",
           {{Found.Operator->getLocation(),
             "the call operator is not marked '__host__'"}},
           markForHost(edits(), Found)});
}

} // namespace thrust_tidy
