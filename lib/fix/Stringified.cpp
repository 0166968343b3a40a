#include "lib/fix/Stringified.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p Test holds on failure or on success; nothing if it is about
/// neither. A status is zero for success, and a macro's argument claims it.
static std::optional<bool> meansFailure(const Expr &Test,
                                        const ASTContext &AST) {
  const Expr &E = *Test.IgnoreParenCasts();
  const auto IsStatus = [](const Expr *Operand) {
    return Operand->IgnoreParenCasts()->getType()->isEnumeralType();
  };
  const auto IsZero = [&](const Expr *Operand) {
    Expr::EvalResult Known;
    return !Operand->isValueDependent() && Operand->EvaluateAsInt(Known, AST) &&
           Known.Val.getInt() == 0;
  };
  if (IsStatus(&E))
    return true;
  if (const auto *Not = dyn_cast<UnaryOperator>(&E);
      Not && Not->getOpcode() == UO_LNot) {
    const std::optional<bool> Inner = meansFailure(*Not->getSubExpr(), AST);
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
    if (Binary->isEqualityOp() && ((IsStatus(Left) && IsZero(Right)) ||
                                   (IsZero(Left) && IsStatus(Right))))
      return Binary->getOpcode() == BO_NE;
    // Two arguments are claimed to be equal.
    if (const SourceManager &SM = AST.getSourceManager();
        Binary->isEqualityOp() && !SM.isMacroArgExpansion(E.getExprLoc()) &&
        SM.isMacroArgExpansion(Left->IgnoreParenCasts()->getBeginLoc()) &&
        SM.isMacroArgExpansion(Right->IgnoreParenCasts()->getBeginLoc()))
      return Binary->getOpcode() == BO_NE;
    if (const bool Both = Binary->getOpcode() == BO_LAnd;
        Binary->isLogicalOp() &&
        (meansFailure(*Left, AST) == Both || meansFailure(*Right, AST) == Both))
      return Both;
  }
  if (E.getType()->isBooleanType() &&
      AST.getSourceManager().isMacroArgExpansion(E.getExprLoc()))
    return false;
  return std::nullopt;
}

/// Whether \p Parent runs \p Child only after a failure, or before it gives up.
static bool runsOnFailure(const Stmt &Child, const Stmt &Parent,
                          const ASTContext &AST) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return (&Child == If->getThen() || &Child == If->getElse()) &&
           If->getCond() &&
           meansFailure(*If->getCond(), AST) == (&Child == If->getThen());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return &Child != Choice->getCond() &&
           meansFailure(*Choice->getCond(), AST) ==
               (&Child == Choice->getTrueExpr());
  if (const auto *Block = dyn_cast<CompoundStmt>(&Parent))
    return (isa<Expr>(Block->body_back()) && jumpsAway(Block)) ||
           std::any_of(Block->body_begin(), llvm::find(Block->body(), &Child),
                       [&](const Stmt *Earlier) {
                         const auto *If = dyn_cast<IfStmt>(Earlier);
                         return If && If->getCond() &&
                                jumpsAway(If->getThen()) &&
                                meansFailure(*If->getCond(), AST) == false;
                       });
  return false;
}

static bool isReadOnFailure(const Expr &Text, const UserCode &Code,
                            unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  const auto AreAll = [&](const ValueDecl &Holder) {
    return Depth < MaxDepth &&
           llvm::all_of(
               Code.uses(Holder),
               [&](const Expr *Use) {
                 return isReadOnFailure(*Use, Code, Depth + 1);
               });
  };
  for (const Stmt *S = &Text; const Stmt *Parent = Code.parent(*S);
       S = Parent) {
    if (runsOnFailure(*S, *Parent, Code.AST))
      return true;
    const auto *Value = dyn_cast<Expr>(S);
    if (!Value || Value != &Code.outermost(*Value) ||
        &asWritten(*Value) != &Text)
      continue;
    const ValueDecl *Holder = Code.initialised(*Value);
    if (!Holder)
      Holder = parameterFor(*Parent, *Value);
    if (Holder && AreAll(*Holder))
      return true;
    // A checker in another file gets the status with it.
    if (const FunctionDecl *Callee = calleeOf(*Parent);
        Callee && !Callee->hasBody() && !Callee->isVariadic() &&
        llvm::any_of(argumentsOf(*Parent), [](const Expr *Other) {
          return Other->getType()->isEnumeralType();
        }))
      return true;
  }
  return false;
}

bool isShownOnlyOnFailure(EditContext &Context, SourceLocation Code) {
  const SourceManager &SM = Context.SM;
  const StringRef First =
      textOf(SourceRange(SM.getSpellingLoc(Code)), Context.AST);
  bool Any = false;
  for (const StringLiteral *Text : all<StringLiteral>(Context.code()))
    if (SM.getExpansionLoc(Text->getBeginLoc()) == SM.getExpansionLoc(Code) &&
        Text->getBytes().contains(First) &&
        std::any_of(
            Text->tokloc_begin(), Text->tokloc_end(), [&](SourceLocation Part) {
              return SM.isWrittenInScratchSpace(SM.getSpellingLoc(Part));
            })) {
      if (!isReadOnFailure(*Text, Context.code(), 0))
        return false;
      Any = true;
    }
  return Any;
}

} // namespace thrust_tidy
