#include "checks/Wording.h"
#include "lib/fix/TypeNames.h"
#include "lib/model/Containers.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

std::string quoted(const Expr &E, const ASTContext &AST) {
  const Expr &Written = asWritten(E);
  std::string Text = textOf(Written.getSourceRange(), AST).str();
  if (Text.empty() || StringRef(Text).contains('\n')) {
    Text.clear();
    llvm::raw_string_ostream Out(Text);
    Written.printPretty(Out, nullptr, AST.getPrintingPolicy(), 0, "");
  }
  return "'" + Text + "'";
}

std::string quoted(QualType T, const ASTContext &AST) {
  const std::optional<Container> Held = containerOf(T);
  return "'" +
         (Held && T->getAsRecordDecl() && isLibrary(*T->getAsRecordDecl())
              ? Held->Name
              : typeName(T, AST)) +
         "'";
}

std::string quoted(const Place &At, const ASTContext &AST) {
  if (const auto *E = At.as<Expr>())
    return quoted(*E, AST);
  return At.Text.empty() || At.Text.contains('\n')
             ? "it"
             : ("'" + At.Text + "'").str();
}

std::string quotedCallee(const Expr &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee)
    return "the call";
  if (isa<CXXConstructorDecl>(Callee))
    return "'" + plainName(Call.getType()) + "'";
  return isLibrary(*Callee) && !isa<CXXMethodDecl>(Callee)
             ? quoted(Callee)
             : "'" + Callee->getNameAsString() + "'";
}

std::string quotedCallee(const Place &Call) {
  if (const auto *E = Call.as<Expr>();
      E && (!Call.Says.NamesFunction || calleeOf(*E) == Call.D))
    return quotedCallee(*E);
  return Call.Says.Name.empty() ? "the call" : Call.Says.Name;
}

SourceLocation originOf(const FlowFinding &F) {
  return F.Trace.empty() ? SourceLocation() : F.Trace.front().At.Loc;
}

/// The pointer from which the address \p E is computed.
static const Expr &pointerIn(const Expr &E) {
  const Expr &Bare = *asWritten(E).IgnoreParenCasts();
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Bare))
    return *Subscript->getBase()->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Bare);
      Unary && Unary->getOpcode() == UO_Deref)
    return *Unary->getSubExpr()->IgnoreParenCasts();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Bare);
      Operator && Operator->getOperator() == OO_Arrow)
    return *Operator->getArg(0);
  if (const auto *Member = dyn_cast<MemberExpr>(&Bare);
      Member && E.isGLValue() && !Member->isImplicitAccess())
    return Member->isArrow() && !isa<CXXOperatorCallExpr>(Member->getBase())
               ? *Member->getBase()->IgnoreParenCasts()
               : pointerIn(*Member->getBase());
  return Bare;
}

std::string subject(const Place &At, const ASTContext &AST) {
  constexpr size_t Longest = 48;
  StringRef Text = At.Says.Name.empty() ? "" : At.Text;
  if (const auto *E = At.as<Expr>()) {
    // With a callee or a parameter it is an argument, not a dereference.
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E);
        Call && Call->getMethodDecl() == At.D)
      E = Call->getImplicitObjectArgument();
    const Expr &Shown =
        At.D ? *asWritten(*E).IgnoreParenCasts() : pointerIn(*E);
    // The compiler's own variables, as in a range-for, have no text.
    if (const ValueDecl *Named = declarationOf(Shown);
        !Named || !Named->isImplicit())
      Text = textOf(Shown.getSourceRange(), AST);
  }
  return Text.empty() || Text.size() > Longest || Text.contains('\n')
             ? (!At.Says.Name.empty() || At.D ? "the argument" : "the pointer")
             : ("'" + Text + "'").str();
}

std::vector<Note> tell(ArrayRef<TraceStep> Trace) {
  std::vector<Note> Notes;
  for (const TraceStep &Step : Trace) {
    std::string Text = describe(Step.What, Step.At.Says);
    if (Step.What == ir::Event::Checked && !Notes.empty())
      Notes.pop_back();
    if (!Text.empty() && (Notes.empty() || Notes.back().Loc != Step.At.Loc))
      Notes.push_back({Step.At.Loc, std::move(Text)});
  }
  return Notes;
}

void noteCalls(Warning &W, ArrayRef<ir::NodeId> Calls, const Analysis &Flow) {
  for (const ir::NodeId Id : Calls)
    if (const Place Call = Flow.placeOf(Id))
      W.Notes.push_back({Call.Loc, quotedCallee(Call) + " is called here"});
}

} // namespace thrust_tidy
