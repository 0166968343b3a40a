#include "lib/analysis/lower/Growth.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace thrust_tidy::flow {

static std::optional<int64_t> constantOf(const Expr *E, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, AST))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

/// The constructor call of the variable that \p Vector names.
static const CXXConstructExpr *constructionOf(const Expr &Vector) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Vector);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->getInit() && !isa<ParmVarDecl>(Variable)
             ? dyn_cast<CXXConstructExpr>(Variable->getInit()->IgnoreImplicit())
             : nullptr;
}

/// Whether \p Size is a sum or a multiple of something that \p IsOld accepts.
static bool exceeds(const Expr &Size,
                    llvm::function_ref<bool(const Expr &)> IsOld) {
  const auto *Binary = dyn_cast<BinaryOperator>(Size.IgnoreParenCasts());
  if (!Binary ||
      !llvm::is_contained({BO_Add, BO_Mul, BO_Shl}, Binary->getOpcode()))
    return false;
  return llvm::any_of(Binary->children(), [&](const Stmt *Operand) {
    const Expr &E = *cast<Expr>(Operand)->IgnoreParenCasts();
    return IsOld(E) || exceeds(E, IsOld);
  });
}

bool grows(const Expr &Call, StringRef Name, ArrayRef<const Expr *> Args,
           const ASTContext &AST) {
  if (Name == "push_back" || Name == "insert")
    return true;
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
  if (!Member || Args.empty() || !Args[0]->getType()->isIntegerType() ||
      !llvm::is_contained({"resize", "reserve", "assign"}, Name))
    return false;
  const Expr &Vector =
      *Member->getImplicitObjectArgument()->IgnoreParenImpCasts();
  const Expr *First = nullptr;
  if (const CXXConstructExpr *Made = constructionOf(Vector)) {
    if (Made->getNumArgs() == 0)
      return true;
    if (Made->getArg(0)->getType()->isIntegerType())
      First = Made->getArg(0)->IgnoreParenImpCasts();
  }
  const auto Old = constantOf(First, AST), New = constantOf(Args[0], AST);
  if (Old && New)
    return *New > *Old;
  return exceeds(*Args[0], [&](const Expr &E) {
    const auto *Query = dyn_cast<CXXMemberCallExpr>(&E);
    if (Query && Query->getMethodDecl() &&
        Query->getMethodDecl()->getIdentifier() &&
        llvm::is_contained({"size", "capacity"},
                           Query->getMethodDecl()->getName()))
      return Expr::isSameComparisonOperand(
          Query->getImplicitObjectArgument()->IgnoreParenImpCasts(), &Vector);
    return First && Expr::isSameComparisonOperand(&E, First);
  });
}

} // namespace thrust_tidy::flow
