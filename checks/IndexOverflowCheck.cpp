#include "checks/IndexOverflowCheck.h"
#include "checks/Witnesses.h"
#include "checks/Wording.h"
#include "lib/analysis/patterns/NarrowProducts.h"
#include "lib/fix/EditBuilder.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

static Repair widen(const NarrowProduct &Found, EditContext &Context) {
  if (!Found.IsDirect)
    return {"compute it, and keep it, in 64 bits"};
  const Expr *Factor = Found.Product;
  while (const auto *Inner =
             dyn_cast<BinaryOperator>(Factor->IgnoreImpCasts())) {
    if (Inner->getOpcode() != BO_Mul)
      break;
    Factor = Inner->getLHS();
  }
  EditBuilder Edits(Context);
  // An unsigned sum may rely on wrapping around.
  if (Found.Product->getType()->isUnsignedIntegerType())
    Edits.markUnsafe();
  // The sum in a factor may be too large as well.
  if (const auto *Sum = dyn_cast<BinaryOperator>(Factor->IgnoreParenImpCasts());
      Sum && Sum->isAdditiveOp())
    Factor = Sum->getLHS();
  if (const auto *Inner = dyn_cast<BinaryOperator>(Factor->IgnoreImpCasts());
      Inner && Inner->getOpcode() == BO_Mul)
    Factor = Inner->getLHS();
  Edits.wrap(Factor->getSourceRange(),
             Found.Product->getType()->isUnsignedIntegerType()
                 ? "static_cast<unsigned long long>("
                 : "static_cast<long long>(",
             ")");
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
