#include "lib/analysis/lower/Labels.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace thrust_tidy {

std::string quoted(const NamedDecl *D) {
  if (!D || D->getDeclName().isEmpty() ||
      isLambdaCallOperator(dyn_cast<DeclContext>(D)))
    return isa_and_nonnull<ParmVarDecl>(D) ? "a parameter" : "a lambda";
  if (isa<CXXConstructorDecl>(D))
    return quoted(cast<NamedDecl>(D->getDeclContext()));
  const std::string Full =
      isa<FunctionDecl, RecordDecl>(D) ? plainName(*D) : D->getNameAsString();
  StringRef Name = Full;
  // The libraries' headers add it with a macro.
  if (isLibrary(*D))
    return ("'" + Name.rsplit("_v2").first + Name.rsplit("_v2").second + "'")
        .str();
  return ("'" + Name + "'").str();
}

static std::string containerIn(const Stmt *S) {
  const auto *Object = dyn_cast_or_null<Expr>(S);
  if (const auto *Member = dyn_cast_or_null<CXXMemberCallExpr>(S))
    Object = Member->getImplicitObjectArgument();
  else if (const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(S))
    Object = Operator->getArg(0);
  const QualType T =
      Object ? Object->IgnoreParenImpCasts()->getType() : QualType();
  if (T.isNull())
    return "";
  const auto Held = containerOf(T->isPointerType() ? T->getPointeeType() : T);
  return Held ? Held->Name : "";
}

static Label::Form formOf(const Stmt *S) {
  if (!S)
    return Label::NoCode;
  if (const auto *New = dyn_cast<CXXNewExpr>(S))
    return New->isArray() ? Label::NewArray : Label::New;
  return isa<CallExpr, CXXConstructExpr>(S) ? Label::Call : Label::Expression;
}

Label labelOf(const lower::Node &N) {
  if (!N.D)
    return {formOf(N.S), "", false, false, containerIn(N.S)};
  const auto *Callee = dyn_cast<FunctionDecl>(N.D);
  return {formOf(N.S),
          quoted(N.D),
          Callee != nullptr,
          isLibrary(*N.D),
          "",
          Callee && isa_and_nonnull<CallExpr>(N.S) ? allocatorRow(*Callee)
                                                   : ""};
}

SourceLocation locationOf(const lower::Node &N) {
  if (N.S)
    return N.S->getBeginLoc();
  return N.Loc.isValid() || !N.D ? N.Loc : N.D->getLocation();
}

} // namespace thrust_tidy
