#include "lib/fix/size/GridRepair.h"
#include "lib/fix/EditBuilder.h"
#include "lib/fix/Mentions.h"

using namespace clang;

namespace thrust_tidy {

static void roundUp(EditBuilder &Edits, const BinaryOperator &Division) {
  if (!Division.getType()->isIntegerType() || Division.isAssignmentOp() ||
      Division.getRHS()->HasSideEffects(Edits.context().AST, false))
    Edits.refuse("the divisor is not a plain whole number");
  if (const auto *Count =
          dyn_cast<BinaryOperator>(Division.getLHS()->IgnoreImpCasts());
      Count && Count->isShiftOp())
    Edits.wrap(Count->getSourceRange(), "(", ")");
  Edits.editable(Division.getSourceRange());
  const std::string Divisor = Edits.text(*Division.getRHS());
  Edits.wrap(Division.getLHS()->getSourceRange(), "(",
             Division.getOpcode() == BO_Shr ? " + (1 << " + Divisor + ") - 1)"
                                            : " + " + Divisor + " - 1)");
}

Repair repairGrid(EditContext &Context, const rules::TruncatedGrid &Found,
                  const BinaryOperator &Division) {
  const Analysis &Flow = *Context.analysis();
  EditBuilder Edits(Context);
  if (!Found.CanRoundUp)
    Edits.refuse("more blocks may reach past the end of the data");
  roundUp(Edits, Division);
  for (const ir::NodeId Each : Found.Repetitions)
    if (const Place Other = Flow.placeOf(Each);
        Found.SizesBuffers && Other.as<BinaryOperator>())
      roundUp(Edits, *Other.as<BinaryOperator>());
    else
      Edits.refuse("the same division on " + lineOf(Context.SM, Other.Loc) +
                   " may have to change with it");
  // A helper may divide for others too.
  const FunctionDecl *Home = Context.code().function(Division);
  if (const Place Launch = Flow.placeOf(Found.Launch);
      Found.SizesBuffers ||
      (Home && Launch &&
       (!Launch.S || Home != Context.code().function(*Launch.S))))
    Edits.markUnsafe();
  return Edits.finish(
      Found.SizesBuffers ? "round the division up, also where it sizes a buffer"
                         : "round the division up");
}

} // namespace thrust_tidy
