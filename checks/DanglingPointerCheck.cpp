#include "checks/DanglingPointerCheck.h"

using namespace clang;

namespace thrust_tidy {

void DanglingPointerCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::Dangling)) {
    const auto *End =
        llvm::find_if(ArrayRef(F->Freed), [](const TraceStep &Step) {
          return llvm::is_contained(
              {ir::Event::Released, ir::Event::Resized, ir::Event::Destroyed},
              Step.What);
        });
    const bool Twice = F->How == ir::UseKind::Release;
    const Place &Near = F->Argument ? F->Argument
                        : F->Entry  ? F->Entry
                                    : F->Use;
    const Place &At = F->blamesCaller() ? F->Entry : Near;
    if (F->Freed.empty() || !isFirst(F->Freed.back().At.Loc, originOf(*F)) ||
        !isFirst(At.Loc))
      continue;
    std::string After = "it was freed";
    if (End != ArrayRef(F->Freed).end() && End->What != ir::Event::Released)
      After = End->What == ir::Event::Resized ? "its vector has moved"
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
    if (At.Loc != Near.Loc) {
      W.Use = Near.Loc;
      W.Notes.push_back({Near.Loc, "sent to the GPU here", NoteRole::Use});
    }
    if (At.Loc != F->Use.Loc)
      W.Notes.push_back({F->Use.Loc, Twice ? "freed again here" : "used here",
                         NoteRole::Use});
    report(std::move(W));
  }
}

} // namespace thrust_tidy
