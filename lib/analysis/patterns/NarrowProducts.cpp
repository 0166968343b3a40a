#include "lib/analysis/patterns/NarrowProducts.h"
#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/kernel/UpperBounds.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

static bool hasBits(QualType T, unsigned Bits, const ASTContext &AST) {
  return !T->isDependentType() && T->isIntegerType() &&
         AST.getIntWidth(T) == Bits;
}

/// The 32-bit operand that \p S turns into 64 bits.
static const Expr *widenedBy(const Stmt &S, const ASTContext &AST) {
  const Expr *Operand = nullptr;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
      Cast && Cast->getCastKind() == CK_IntegralCast &&
      hasBits(Cast->getType(), 64, AST))
    Operand = Cast->getSubExpr();
  else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S);
           Element &&
           !Element->getBase()->IgnoreImpCasts()->getType()->isArrayType())
    Operand = Element->getIdx();
  else if (const auto *Sum = dyn_cast<BinaryOperator>(&S);
           Sum && Sum->getType()->isPointerType() &&
           (Sum->isAdditiveOp() || Sum->isCompoundAssignmentOp()))
    Operand = Sum->getRHS();
  return Operand && hasBits(Operand->getType(), 32, AST) ? Operand : nullptr;
}

/// Whether \p Product counts the threads of some blocks. A 32-bit index that is
/// made of it has a 32-bit count.
static bool countsThreads(const ir::Term &Product, ir::TermTable &Terms) {
  return llvm::any_of(
      ArrayRef(Product.Operands).take_front(2), [&](ir::TermId Each) {
        const ir::Term &Factor = Terms[Terms.source(Each)];
        return Factor.Is == ir::Term::Coordinate &&
               ir::Dimension(Factor.Id) == ir::Dimension::BlockSize;
      });
}

static bool fits(const BinaryOperator &Product, Values &Known) {
  const solve::Context Own = Known.contextOf(Product);
  const int64_t Limit =
      Product.getType()->isSignedIntegerType() ? INT32_MAX : UINT32_MAX;
  const auto Bits = [&](const Expr *Factor) {
    return Known.Code.AST.getIntWidth(Factor->IgnoreParenImpCasts()->getType());
  };
  if (Bits(Product.getLHS()) + Bits(Product.getRHS()) < 32)
    return true;
  unsigned Block = 0;
  ir::forEach<ir::Compute>(
      *Own.Inside->Code, [&](unsigned Number, const ir::Compute &Each) {
        Block = Known.exprAt(Each.Node) == &Product ? Number : Block;
      });
  return llvm::all_of(Known.Program.wholeChains(*Own.Inside, Block),
                      [&](solve::Context At) {
                        return kernel::upperBound(Known.value(At, Product), At,
                                                  Block, Known.Program)
                                   .value_or(INT64_MAX) <= Limit;
                      });
}

std::vector<NarrowProduct> findNarrowProducts(Values &Known) {
  std::vector<NarrowProduct> Found;
  llvm::DenseSet<const Expr *> Seen;
  for (const Stmt *Each : Known.Code.statements()) {
    const Expr *Widened = isInPattern(*Each, Known.Code)
                              ? nullptr
                              : widenedBy(*Each, Known.Code.AST);
    if (!Widened || !Known.contextOf(*Widened))
      continue;
    for (const ir::Summand &Part :
         ir::summandsOf(Known.value(*Widened), Known.Terms)) {
      const ir::Term T = Known.Terms[Known.Terms.source(Part.Value)];
      const auto *Product =
          T.is(ir::Operator::Multiply)
              ? dyn_cast_or_null<BinaryOperator>(Known.exprAt(T.Node))
              : nullptr;
      if (!Product || Product->getOpcode() != BO_Mul ||
          !hasBits(Product->getType(), 32, Known.Code.AST) ||
          !Known.contextOf(*Product))
        continue;
      const bool IsDirect = encloses(Widened, *Product, Known.Code);
      if (((IsDirect && isa<CastExpr>(Each)) ||
           !countsThreads(T, Known.Terms)) &&
          Seen.insert(Product).second && !fits(*Product, Known))
        Found.push_back({Product, Widened, IsDirect});
    }
  }
  return Found;
}

} // namespace thrust_tidy
