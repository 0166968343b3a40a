#include "checks/IndexOverflowCheck.h"
#include "checks/Witnesses.h"
#include "checks/Wording.h"
#include "lib/analysis/patterns/NarrowProducts.h"
#include "lib/fix/EditBuilder.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

static const BinaryOperator *asArithmetic(const Expr &E) {
  const auto *Both = dyn_cast<BinaryOperator>(E.IgnoreParenImpCasts());
  return Both && (Both->getOpcode() == BO_Mul || Both->isAdditiveOp())
             ? Both
             : nullptr;
}

/// Casts the first operand of \p E, and that of each product that is added to
/// it, since the sum in a factor may be too large as well.
static void castFirstOperands(const Expr &E, StringRef Cast,
                              EditBuilder &Edits) {
  const BinaryOperator *Both = asArithmetic(E);
  if (!Both)
    return Edits.wrap(E.getSourceRange(), Cast, ")");
  castFirstOperands(*Both->getLHS(), Cast, Edits);
  if (const BinaryOperator *Added = asArithmetic(*Both->getRHS());
      Both->isAdditiveOp() && Added && Added->getOpcode() == BO_Mul)
    castFirstOperands(*Added, Cast, Edits);
}

static Repair widen(const NarrowProduct &Found, EditContext &Context) {
  if (!Found.IsDirect)
    return {"compute it, and keep it, in 64 bits"};
  EditBuilder Edits(Context);
  const bool IsUnsigned = Found.Product->getType()->isUnsignedIntegerType();
  // An unsigned sum may rely on wrapping around.
  if (IsUnsigned)
    Edits.markUnsafe();
  castFirstOperands(*Found.Product,
                    IsUnsigned ? "static_cast<unsigned long long>("
                               : "static_cast<long long>(",
                    Edits);
  return Edits.finish("multiply in 64 bits");
}

void IndexOverflowCheck::inspect(const Analysis &Flow) {
  for (const NarrowProduct &Found : findNarrowProducts(Flow.values())) {
    Warning W{Found.Product->getOperatorLoc(),
              quoted(*Found.Product, edits().AST) +
                  " is computed in 32 bits, and wraps around from " +
                  (Found.Product->getType()->isSignedIntegerType() ? "2^31"
                                                                   : "2^32") +
                  " on, before it becomes a 64-bit index or size"};
    if (!Found.IsDirect)
      W.Notes.push_back(
          {Found.Widened->getExprLoc(), "it is widened here", NoteRole::Use});
    W.Fix = widen(Found, edits());
    add(std::move(W));
  }
}

} // namespace thrust_tidy
