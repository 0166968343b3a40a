#include "checks/TruncatedGridCheck.h"
#include "lib/analysis/defects/TruncatedGrids.h"
#include "lib/fix/EditBuilder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

static Repair roundUp(const TruncatedGrid &Found, EditContext &Context) {
  const BinaryOperator &Division = *Found.Division;
  EditBuilder Edits(Context);
  if (!Found.CanRoundUp)
    Edits.refuse("more blocks may reach past the end of the data");
  else if (!Division.getType()->isIntegerType() ||
           Division.getRHS()->HasSideEffects(Context.AST, false))
    Edits.refuse("the divisor is not a plain whole number");
  Edits.editable(Division.getSourceRange());
  const std::string Divisor = Edits.text(*Division.getRHS());
  Edits.wrap(Division.getLHS()->getSourceRange(), "(",
             Division.getOpcode() == BO_Shr ? " + (1 << " + Divisor + ") - 1)"
                                            : " + " + Divisor + " - 1)");
  // A helper may divide for others too.
  const FunctionDecl *Home = Context.code().function(Division);
  if (Home && Found.Launch && Home != Context.code().function(*Found.Launch))
    Edits.markUnsafe();
  return Edits.finish("round the division up");
}

static std::string consequence(const TruncatedGrid &Found) {
  if (!Found.Count)
    return "is rounded down before 'ceil' sees it, so the last elements get no "
           "thread";
  if (*Found.Count < *Found.Divisor)
    return llvm::formatv("is {0} / {1}, which is 0 blocks, so the launch fails",
                         *Found.Count, *Found.Divisor);
  return llvm::formatv(
      "rounds {0} / {1} down, so the last {2} of {0} get no thread",
      *Found.Count, *Found.Divisor, *Found.Count % *Found.Divisor);
}

void TruncatedGridCheck::examine(Tracer &Trace) {
  for (const TruncatedGrid &Found : findTruncatedGrids(Trace)) {
    Warning W{Found.Division->getOperatorLoc(),
              "grid size " + quoted(*Found.Division, Trace.AST) + " " +
                  consequence(Found)};
    if (Found.Launch)
      W.Notes.push_back(
          {Found.Launch->getBeginLoc(), "the kernel is launched here"});
    noteCalls(W, Found.In);
    W.Fix = roundUp(Found, edits());
    add(std::move(W));
  }
}

} // namespace thrust_tidy
