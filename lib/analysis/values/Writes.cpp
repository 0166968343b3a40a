#include "lib/analysis/values/Writes.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Containers.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace thrust_tidy {

static bool keepsSize(const CXXMethodDecl &Method, QualType Object) {
  static constexpr StringRef Accessors[] = {
      "operator[]", "at",   "begin", "end",  "rbegin",
      "rend",       "data", "front", "back", "reserve"};
  return containerOf(Object) &&
         llvm::is_contained(Accessors, Method.getNameAsString());
}

std::optional<Write> Writes::writeByCall(const Expr &Call, const Expr &Operand,
                                         Write Partial) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(Call));
  if (Operator && Method && Operator->getArg(0) == &Operand) {
    if (keepsSize(*Method, Operand.IgnoreParenImpCasts()->getType()))
      return std::nullopt;
    if (Operator->getOperator() == OO_Equal)
      Partial.Assigned = Operator->getArg(1);
  }
  const ParmVarDecl *Parameter = parameterFor(Call, Operand);
  if (Parameter && Operand.isGLValue() && of(*Parameter).empty())
    return std::nullopt;
  return Partial;
}

std::optional<Write> Writes::writeThrough(const Expr &Name) {
  Write Result;
  unsigned Depth = 0;
  bool IsAddress = false;
  for (const Expr *Inner = &Name;; Inner = Result.At) {
    const QualType T = Inner->getType();
    if (T.isNull() || (T.isConstQualified() && !IsAddress))
      return std::nullopt;
    if (IsAddress ? T->isPointerType() && T->getPointeeType().isConstQualified()
                  : Inner->isPRValue())
      return std::nullopt;
    if (const ValueDecl *Alias = Code.initialised(*Inner)) {
      if (Alias->isImplicit() ||
          (!IsAddress && isa<VarDecl>(Alias) && of(*Alias).empty()))
        return std::nullopt;
      return Write{Inner, nullptr, Result.Field, true};
    }
    Result.At = dyn_cast_or_null<Expr>(Code.parent(*Inner));
    if (!Result.At && isa_and_nonnull<ReturnStmt>(Code.parent(*Inner)))
      return Write{Inner, nullptr, Result.Field, true};
    if (!Result.At || isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(Result.At))
      return std::nullopt;
    if (isa<ParenExpr, FullExpr, ConditionalOperator>(Result.At))
      continue;
    if (const auto *Cast = dyn_cast<CastExpr>(Result.At)) {
      IsAddress |= Cast->getCastKind() == CK_ArrayToPointerDecay;
      continue;
    }
    if (const auto *Member = dyn_cast<MemberExpr>(Result.At)) {
      if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl())) {
        if (Depth++ == 0)
          Result.Field = Field;
        continue;
      }
      const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
      if (!Method || keepsSize(*Method, Inner->IgnoreImpCasts()->getType()))
        return std::nullopt;
      if (const auto *Call = dyn_cast_or_null<CallExpr>(Code.parent(*Member)))
        Result.At = Call;
      return Result;
    }
    if (const auto *Unary = dyn_cast<UnaryOperator>(Result.At);
        Unary && Unary->getOpcode() == UO_AddrOf) {
      IsAddress = true;
      continue;
    }
    std::optional<Write> Found = Result;
    const auto *Binary = dyn_cast<BinaryOperator>(Result.At);
    if (isa<CallExpr, CXXConstructExpr>(Result.At))
      Found = writeByCall(*Result.At, *Inner, Result);
    else if (Binary && Binary->getOpcode() == BO_Assign && !IsAddress &&
             Binary->getLHS() == Inner)
      Found->Assigned = Binary->getRHS();
    else
      Found->Escapes = IsAddress || isa<InitListExpr>(Result.At);
    if (Found && Depth > 1)
      Found->Assigned = nullptr;
    return Found;
  }
}

ArrayRef<Write> Writes::of(const ValueDecl &D) {
  const auto [Entry, IsNew] = Known.try_emplace(D.getCanonicalDecl());
  if (!IsNew)
    return Entry->second;
  std::vector<Write> Found;
  for (const Expr *Name : Code.uses(D))
    if (!isInPattern(*Name, Code))
      if (const std::optional<Write> W = writeThrough(*Name))
        Found.push_back(*W);
  return Entry->second = std::move(Found);
}

bool Writes::affects(const Write &W, const FieldDecl *Field) {
  if (!Field || W.Field)
    return !Field || W.Field == Field;
  // A method in sight cannot change a field that nothing assigns.
  const auto *Call = dyn_cast<CXXMemberCallExpr>(W.At);
  return !Call || !Call->getMethodDecl() || !Call->getMethodDecl()->hasBody() ||
         llvm::any_of(of(*Field), [&](const Write &Other) {
           return !isa_and_nonnull<CXXConstructorDecl>(
               Code.function(*Other.At));
         });
}

Reaching Writes::reaching(const ValueDecl &D, const FieldDecl *Field,
                          const Expr &Use) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  const auto *Variable = dyn_cast<VarDecl>(&D);
  Reaching Result{nullptr, Variable && Variable->hasLocalStorage()};
  SmallVector<const Write *> Later;
  for (const Write &W : of(D)) {
    if (!affects(W, Field))
      continue;
    const bool Elsewhere = Code.function(*W.At) != Code.function(Use);
    if (W.Escapes || Elsewhere)
      Result.Certain = false;
    if (Elsewhere || W.At->getEndLoc().isInvalid() ||
        Use.getBeginLoc().isInvalid())
      continue;
    if (!encloses(W.At, Use, Code) &&
        SM.isBeforeInTranslationUnit(W.At->getEndLoc(), Use.getBeginLoc()))
      Result.Last = &W;
    else
      Later.push_back(&W);
  }
  if (Result.Last) {
    const Stmt *Block = consumer(*Result.Last->At, Code);
    if (!isa_and_nonnull<CompoundStmt>(Block) || !encloses(Block, Use, Code) ||
        isa_and_nonnull<SwitchStmt>(Code.parent(*Block)))
      Result.Certain = false;
  }
  const Expr *Definition = Result.Last ? Result.Last->At
                           : Variable  ? Variable->getInit()
                                       : nullptr;
  // A later write comes round again in a loop that the definition is outside.
  for (const Stmt *S = &Use; S && !Later.empty(); S = Code.parent(*S)) {
    const auto *For = dyn_cast<ForStmt>(S);
    const bool Renewed = Definition && encloses(S, *Definition, Code) &&
                         !(For && encloses(For->getInit(), *Definition, Code));
    if (isLoop(*S) && !Renewed && llvm::any_of(Later, [&](const Write *W) {
          return encloses(S, *W->At, Code);
        }))
      Result.Certain = false;
  }
  return Result;
}

} // namespace thrust_tidy
