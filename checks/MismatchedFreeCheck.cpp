#include "checks/MismatchedFreeCheck.h"
#include "lib/fix/pointer/ReleaseRepair.h"

using namespace clang;

namespace thrust_tidy {

void MismatchedFreeCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::WrongRelease)) {
    if (!isFirst(F->Use.Loc))
      continue;
    std::string Release =
        F->Use.as<CXXDeleteExpr>() ? "'delete'" : quoted(F->Use.D);
    if (F->Use.as<CXXConstructExpr>() ||
        isa_and_nonnull<CXXMethodDecl>(F->Use.D))
      Release =
          F->Needs == Space::Host ? "the smart pointer's 'delete'" : Release;
    const std::string Released =
        F->Owned == flow::Owner::Container ? "memory that a container owns"
        : F->Owned == flow::Owner::Scope   ? "a variable"
                                           : nameOf(F->In);
    Warning W{F->Use.Loc, Release + " cannot release " + Released,
              tell(F->Trace)};
    W.Fix = repairRelease(edits(), Flow, *F);
    report(std::move(W));
  }
  for (const FlowFinding *F : Flow.findings(FlowFinding::LostAllocation)) {
    if (!isFirst(F->Use.Loc, originOf(*F)))
      continue;
    Warning W{originOf(*F), "the allocation is stored in the parameter " +
                                quoted(F->Use.D) +
                                ", which is a copy, and is lost on return"};
    W.Notes = tell(ArrayRef(F->Trace).drop_front());
    W.Notes.push_back({F->Use.Loc, "passed by value here"});
    W.Fix.Advice = "take the parameter by reference, or return the pointer";
    report(std::move(W));
  }
}

} // namespace thrust_tidy
