#include "checks/TruncatedGridCheck.h"
#include "lib/analysis/defects/TruncatedGrids.h"
#include "lib/analysis/values/Arithmetic.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/fix/EditBuilder.h"
#include "lib/fix/Mentions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

/// The same division written again, for anything but a grid.
static const BinaryOperator *repetitionOf(const TruncatedGrid &Found,
                                          ArrayRef<TruncatedGrid> All,
                                          Tracer &Trace) {
  const auto IsSame = [&](const Expr *A, const Expr *B) {
    return total({{{A, Found.In}, false}, {{B, Found.In}, true}}, Trace) == 0;
  };
  const auto IsInLaunch = [&](const Stmt *S) {
    while (S && !isa<CallExpr>(S))
      S = Trace.Code.parent(*S);
    return S && calleeOf(*S) &&
           calleeOf(*S) == Trace.AST.getcudaConfigureCallDecl();
  };
  for (const BinaryOperator *Other : all<BinaryOperator>(Trace.Code))
    if (Other->getOpcode() == Found.Division->getOpcode() &&
        Trace.Code.function(*Other) == Trace.Code.function(*Found.Division) &&
        IsSame(Other->getLHS(), Found.Division->getLHS()) &&
        IsSame(Other->getRHS(), Found.Division->getRHS()) &&
        !IsInLaunch(Other) &&
        llvm::none_of(All, [&](const TruncatedGrid &Grid) {
          return Grid.Division == Other && Grid.CanRoundUp;
        }))
      return Other;
  return nullptr;
}

static Repair roundUp(const TruncatedGrid &Found, ArrayRef<TruncatedGrid> All,
                      Tracer &Trace, EditContext &Context) {
  const BinaryOperator &Division = *Found.Division;
  EditBuilder Edits(Context);
  if (!Found.CanRoundUp)
    Edits.refuse("more blocks may reach past the end of the data");
  else if (!Division.getType()->isIntegerType() ||
           Division.getRHS()->HasSideEffects(Context.AST, false))
    Edits.refuse("the divisor is not a plain whole number");
  else if (const BinaryOperator *Other = repetitionOf(Found, All, Trace))
    Edits.refuse("the same division on " +
                 lineOf(Context.SM, Other->getOperatorLoc()) +
                 " may have to change with it");
  if (const auto *Count =
          dyn_cast<BinaryOperator>(Division.getLHS()->IgnoreImpCasts());
      Count && Count->isShiftOp())
    Edits.wrap(Count->getSourceRange(), "(", ")");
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
  const std::vector<TruncatedGrid> All = findTruncatedGrids(Trace);
  for (const TruncatedGrid &Found : All) {
    Warning W{Found.Division->getOperatorLoc(),
              "grid size " + quoted(*Found.Division, Trace.AST) + " " +
                  consequence(Found)};
    if (Found.Launch)
      W.Notes.push_back(
          {Found.Launch->getBeginLoc(), "the kernel is launched here"});
    noteCalls(W, Found.In);
    W.Fix = roundUp(Found, All, Trace, edits());
    add(std::move(W));
  }
}

} // namespace thrust_tidy
