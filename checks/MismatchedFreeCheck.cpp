#include "checks/MismatchedFreeCheck.h"
#include "lib/analysis/patterns/LostAllocations.h"
#include "lib/fix/pointer/ReleaseRepair.h"

using namespace clang;

namespace thrust_tidy {

void MismatchedFreeCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::WrongRelease)) {
    if (!isFirst(F->Use.Loc, culpritOf(*F)))
      continue;
    std::string Release =
        F->Use.as<CXXDeleteExpr>() ? "'delete'" : quoted(F->Use.D);
    if (F->Use.as<CXXConstructExpr>() ||
        isa_and_nonnull<CXXMethodDecl>(F->Use.D))
      Release =
          F->Needs == Space::Host ? "the smart pointer's 'delete'" : Release;
    const std::string Released = F->Owned == ir::Owner::Container
                                     ? "memory that a container owns"
                                 : F->Owned == ir::Owner::Scope ? "a variable"
                                                                : nameOf(F->In);
    Warning W{F->Use.Loc, Release + " cannot release " + Released,
              tell(F->Trace)};
    W.Fix = repairRelease(edits(), Flow, *F);
    blame(*F, std::move(W));
  }
  const auto ReportLost = [&](const NamedDecl &Parameter, SourceLocation Loc,
                              std::vector<Note> Notes) {
    if (!isFirst(Parameter.getLocation(), Parameter.getLocation()))
      return;
    Warning W{Loc,
              "the allocation is stored in the parameter " +
                  quoted(&Parameter) +
                  ", which is a copy, and is lost on return",
              std::move(Notes)};
    W.Notes.push_back({Parameter.getLocation(), "passed by value here"});
    W.Fix.Advice = "take the parameter by reference, or return the pointer";
    report(std::move(W));
  };
  for (const FlowFinding *F : Flow.findings(FlowFinding::LostAllocation))
    if (!F->Trace.empty())
      ReportLost(*F->Use.D, originOf(*F),
                 tell(ArrayRef(F->Trace).drop_front()));
  for (const LostAllocation &Lost :
       lostInTemplates(edits().code(), Flow.calls()))
    ReportLost(*Lost.Parameter, Lost.Allocation->getBeginLoc(), {});
}

} // namespace thrust_tidy
