#include "checks/DanglingPointerCheck.h"

using namespace clang;

namespace thrust_tidy {

void DanglingPointerCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::Dangling)) {
    const auto *End =
        llvm::find_if(ArrayRef(F->Freed), [](const TraceStep &Step) {
          return Step.What >= flow::Event::Released;
        });
    const bool Twice = F->How == flow::UseKind::Release;
    const Place &At = F->Argument ? F->Argument : F->Entry ? F->Entry : F->Use;
    if (F->Freed.empty() || !isFirst(F->Freed.back().At.Loc, originOf(*F)) ||
        !isFirst(At.Loc))
      continue;
    std::string After = "it was freed";
    if (End != ArrayRef(F->Freed).end() && End->What != flow::Event::Released)
      After = End->What == flow::Event::Resized ? "its vector has moved"
                                                : "its owner was destroyed";
    const Space In = F->In == Space::Unknown ? Space::Device : F->In;
    Warning W{At.Loc,
              nameOf(In) + (Twice ? " is freed again" : " is used") +
                  " after " + After,
              tell(F->Trace)};
    for (Note &N : tell(F->Freed))
      if (llvm::none_of(W.Notes, [&](const Note &Old) {
            return Old.Loc == N.Loc && Old.Text == N.Text;
          }))
        W.Notes.push_back(std::move(N));
    if (At.Loc != F->Use.Loc)
      W.Notes.push_back({F->Use.Loc, Twice ? "freed again here" : "used here"});
    report(std::move(W));
  }
}

} // namespace thrust_tidy
