#include "lib/fix/FunctorRepair.h"
#include "lib/fix/functor/LambdaRepair.h"
#include "lib/fix/functor/StructRepair.h"

using namespace clang;

namespace thrust_tidy {

Repair repairFunctor(EditContext &Context, const FunctorFault &Fault) {
  for (const Expr *Made : Context.code().constructions(*Fault.Functor))
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Made))
      return repairLambda(Context, Fault, *Lambda);
  if (Fault.Functor->isLambda())
    return {"capture values and views of device memory, by copy"};
  // A view in place of the member is the smaller change.
  Repair Early = repairStruct(Context, Fault, Timing::AtConstruction);
  if (Early.Refusal.empty())
    return Early;
  Repair Late = repairStruct(Context, Fault, Timing::AtEachRun);
  return Late.Refusal.empty() ? Late : Early;
}

} // namespace thrust_tidy
