#include "checks/UninitializedMemoryCheck.h"
#include "checks/Witnesses.h"
#include "lib/fix/bounds/BoundsRepairs.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

void UninitializedMemoryCheck::inspect(const Analysis &Flow) {
  for (const rules::UnwrittenRead &Found :
       Flow.reports<rules::UnwrittenRead>()) {
    const Place Use = Flow.placeOf(Found.Node);
    const std::string Memory =
        std::string(Found.IsShared ? "shared" : "device") + " memory";
    const std::string Reader = !Found.With.Launch ? quotedCallee(Use)
                               : Found.With.Thread.empty()
                                   ? "the kernel"
                                   : threadOf(Found.With);
    const std::string Read =
        Found.With.Launch ? quoted(Use, edits().AST) + ", which is " : "";
    Warning W{Flow.placeOf(Found.home()).Loc,
              llvm::formatv("{0}{1} {2} {3}{4} that {5}{6}",
                            withSizes(Found.With, Flow), Reader,
                            verbOf(Found.Mode), Read, Memory,
                            Found.Sparse ? "is written only for some data"
                                         : "nothing has written",
                            Found.Offset && !Found.Sparse
                                ? " at byte " + llvm::itostr(*Found.Offset)
                                : "")};
    noteAt(W, Use, "it is read here", NoteRole::Use);
    noteBuffer(W, Flow.placeOf(Found.Buffer));
    for (const ir::NodeId Write : Found.Writes)
      noteAt(W, Flow.placeOf(Write), "this writes only a part",
             NoteRole::PartialWrite);
    noteAt(W, Flow.placeOf(Found.Test),
           "the data decide here whether a thread writes",
           NoteRole::PartialWrite);
    noteAt(W, Flow.placeOf(Found.Sparse),
           "a cell keeps its old bytes unless this writes it",
           NoteRole::PartialWrite);
    noteAt(W, Flow.placeOf(Found.Update), "this only updates what was there",
           NoteRole::PartialWrite);
    noteAt(W, Flow.placeOf(Found.GraphLaunch), "the graph runs here",
           NoteRole::Call);
    noteWay(W, Found.With, Flow);
    W.Fix = repairUnwritten(edits(), Found);
    add(std::move(W), Flow.placeOf(Found.Made).Loc);
  }
}

} // namespace thrust_tidy
