#include "checks/MemoryLeakCheck.h"
#include "checks/Witnesses.h"
#include "lib/fix/bounds/BoundsRepairs.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

void MemoryLeakCheck::inspect(const Analysis &Flow) {
  for (const rules::Leak &Found : Flow.reports<rules::Leak>()) {
    const Place Made = Flow.placeOf(Found.Made),
                Origin = Flow.placeOf(Found.Origin);
    const Expr *Holder = receiverOf(Made.as<CallExpr>());
    const std::string What =
        (Found.In == Space::Unknown ? "the handle"
                                    : "the " + nameOf(Found.In)) +
        (Holder ? " in " + quoted(*Holder, edits().AST)
                : " from " + quotedCallee(Made));
    Warning W{
        Flow.placeOf(Found.home()).Loc,
        Found.IsInLoop ? What + " is lost in each turn of the loop"
        : Found.At
            ? "this return skips the release of " + What
            : What +
                  " is never released, and is lost when the function returns"};
    noteAt(W, Made, "it comes from here");
    if (Found.Origin != Found.Made)
      noteBuffer(W, Origin);
    if (Found.IsInLoop)
      noteAt(W, Flow.placeOf(Found.At), "the loop begins here");
    W.Told.Is = Story::Witnessed;
    W.Fix = repairLeak(edits(), Found);
    if (isFirst(W.Loc, Made.Loc))
      report(std::move(W));
  }
}

} // namespace thrust_tidy
