#include "checks/NestedContainerCheck.h"
#include "lib/analysis/patterns/NestedContainers.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// The compiler's errors arise wherever the elements are made, copied or used.
static std::vector<SourceRange> brokenBy(const DeclaratorDecl &D,
                                         const UserCode &Code) {
  std::vector<SourceRange> Ranges{D.getSourceRange()};
  for (const Stmt *S : Code.uses(D)) {
    while (isa_and_nonnull<Expr, DeclStmt>(Code.parent(*S)))
      S = Code.parent(*S);
    Ranges.push_back(S->getSourceRange());
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext()))
    Ranges.push_back(Class->getSourceRange());
  return Ranges;
}

void NestedContainerCheck::inspect(const Analysis &Flow) {
  for (const auto &[Variable, Outer, Inner] :
       findNestedContainers(edits().code())) {
    Warning W{
        Variable->getLocation(),
        "elements of the '" + Outer.Name + "' " + quoted(Variable) +
            (containerOf(Outer.Element) ? " are each a '" : " each hold a '") +
            Inner.Held.Name +
            "', which the GPU cannot construct, copy or read"};
    for (const FieldDecl *Field : Inner.Fields)
      W.Notes.push_back(
          {Field->getLocation(), "held in the member " + quoted(Field)});
    W.Fix.Advice = "keep all the inner elements in one vector, and the offset "
                   "of each list in another";
    W.Explains = brokenBy(*Variable, edits().code());
    add(std::move(W));
  }
  for (const VectorsAsRange &Found : findVectorsAsRanges(Flow.values())) {
    Warning W{Found.First->getBeginLoc(),
              Found.Spans
                  ? "range given to " + quotedCallee(*Found.Call) +
                        " begins in one vector and ends in another"
                  : quotedCallee(*Found.Call) +
                        " is given a range of vectors, not of their elements"};
    if (Found.Array)
      W.Notes.push_back(
          {Found.Array->getLocation(),
           "each vector of " + quoted(Found.Array) + " has memory of its own"});
    W.Fix.Advice = "make the call once for each vector, or keep all the "
                   "elements in one vector";
    W.Explains = {Found.Call->getSourceRange()};
    add(std::move(W));
  }
}

} // namespace thrust_tidy
