#include "checks/DeviceDataOnHostCheck.h"

using namespace clang;

namespace thrust_tidy {

void DeviceDataOnHostCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::HostAccess)) {
    const Place &At = F->Entry ? F->Entry : F->Use;
    const FunctionDecl *Within =
        At.S ? edits().code().function(*At.S) : nullptr;
    // One allocator serves many buffers, which its calls tell apart.
    const TraceStep *Call = F->find(ir::Event::Returned);
    const SourceLocation Origin = Call ? Call->At.Loc : originOf(*F);
    // The further accesses of a function to the same memory are the same bug.
    if (!isFirst(F->Use.Loc, Origin) || !isFirst(At.Loc) ||
        (Within && Origin.isValid() && !isFirst(Within->getLocation(), Origin)))
      continue;
    Warning W{
        At.Loc,
        subject(At) + (At.as<CallExpr>() && !At.D ? " refers" : " points") +
            " to device memory, but " +
            (At.D ? quoted(At.D) + " dereferences it" : "is dereferenced") +
            " on the host",
        tell(F->Trace)};
    if (F->Entry)
      W.Notes.push_back({F->Use.Loc, "dereferenced here", NoteRole::Use});
    W.Fix.Advice = "copy the data to the host first, or use managed memory";
    report(std::move(W));
  }
}

} // namespace thrust_tidy
