#include "lib/fix/size/OwnSize.h"
#include "lib/fix/Mentions.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// Whether the text of \p Size has the same value at \p Use.
static bool meansTheSame(EditContext &Context, const Expr &Size,
                         const Expr &Use) {
  return !findIn(&Size, [&](const Stmt &Part) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Part);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (!Variable)
      return isa<CallExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator>(Part);
    const ValueDecl *Meant =
        variableAt(Context, Variable->getName(),
                   Context.SM.getExpansionLoc(Use.getBeginLoc()));
    return !Meant || Meant->getLocation() != Variable->getLocation() ||
           (Name->isNonOdrUse() != NOUR_Unevaluated &&
            !Context.values().keepsValue(*Variable));
  });
}

/// The size of the buffer that \p Start begins, or of its part up to where
/// another call begins.
static const Expr *sizeFrom(EditContext &Context, ir::TermId Start,
                            const SizeFault &Fault) {
  Values &Known = Context.values();
  ir::TermTable &Terms = Known.Terms;
  const ir::TermId Buffer = wholeBufferOf(Start, Terms);
  if (!Buffer)
    return nullptr;
  SmallVector<ir::TermId> Limits{remainingIn(Buffer, Start, Terms)};
  SmallVector<const Expr *> Copied, Allocated;
  for (const CallExpr *Call : all<CallExpr>(Known.Code)) {
    const Signature *Roles = Known.signatureOf(*Call);
    if (!Roles || !Roles->find(Role::Bytes) || Call == Fault.Sized ||
        calleeName(*Call).contains("2D") ||
        Known.Code.function(*Call) != Known.Code.function(*Fault.Sized))
      continue;
    const Expr *Size = argumentsOf(*Call)[*Roles->find(Role::Bytes)];
    if (Known.exprAt(Terms[Buffer].Node) == Call)
      Allocated.push_back(Size);
    for (const Expr *End : endsOf(*Call, Known))
      if (const ir::TermId Other = Known.term(Fault.At, *End);
          Terms.isEqual(Other, Start))
        Copied.push_back(Size);
      else if (Terms.isEqual(wholeBufferOf(Other, Terms), Buffer))
        Limits.push_back(Terms.minus(Other, Start));
  }
  const ArrayRef<const Expr *> Sizes = Copied.empty() ? Allocated : Copied;
  const auto Fits = [&](const Expr *Size) {
    const ir::TermId Bytes = Known.value(*Size);
    return Terms.isEqual(Bytes, Known.value(*Sizes.front())) &&
           llvm::any_of(
               Limits, [&](ir::TermId L) { return Terms.isEqual(L, Bytes); }) &&
           llvm::none_of(Limits,
                         [&](ir::TermId L) {
                           return Terms.isPositive(L) &&
                                  Terms.isPositive(Terms.minus(Bytes, L));
                         }) &&
           llvm::any_of(factorsOf(Bytes, Terms), [&](ir::TermId Factor) {
             return !Known.measuredType(Factor).isNull();
           });
  };
  const auto *Usable = llvm::find_if(Sizes, [&](const Expr *Size) {
    return meansTheSame(Context, *Size, *Fault.Sized);
  });
  return Usable != Sizes.end() && llvm::all_of(Sizes, Fits) ? *Usable : nullptr;
}

const Expr *ownSizeOf(EditContext &Context, const SizeFault &Fault) {
  Values &Known = Context.values();
  if (Fault.Is != SizeFault::Elements || Fault.At.In ||
      Fault.ElementType.isNull())
    return nullptr;
  const Expr *Own = nullptr;
  for (const Expr *End : endsOf(*Fault.Sized, Known)) {
    const Expr *Size = sizeFrom(Context, Known.term(Fault.At, *End), Fault);
    if (!Size ||
        (Own && !Known.Terms.isEqual(Known.value(*Own), Known.value(*Size))))
      return nullptr;
    Own = Size;
  }
  const ir::TermId Scaled =
      Known.Terms.times(Known.value(*Fault.Mistake),
                        lower::sizeOf(Fault.ElementType, Context.AST));
  return Own && Known.Terms.isPositive(
                    Known.Terms.minus(Scaled, Known.value(*Own)))
             ? Own
             : nullptr;
}

} // namespace thrust_tidy
