#include "checks/TracingCheck.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/fix/TypeNames.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace thrust_tidy {

void TracingCheck::inspect(ASTContext &AST) {
  const CallTable Calls;
  Tracer Trace(AST, edits().code(), Calls);
  examine(Trace);
  for (auto &[Cause, W] : Found.takeVector())
    report(std::move(W));
}

static bool haveSameEdits(const Repair &A, const Repair &B) {
  return llvm::equal(A.Edits, B.Edits, [](const Edit &X, const Edit &Y) {
    return X.At.Offset == Y.At.Offset && X.Length == Y.Length &&
           X.Text == Y.Text;
  });
}

void TracingCheck::add(Warning W, SourceLocation Cause) {
  if (Cause.isInvalid())
    Cause = W.Loc;
  const SourceManager &SM = edits().SM;
  const auto [Entry, IsNew] =
      Found.try_emplace({SM.getFileLoc(Cause), SM.getSpellingLoc(Cause)}, W);
  if (IsNew)
    return;
  Warning &First = Entry->second;
  llvm::append_range(First.Explains, W.Explains);
  First.Fix.Level = std::max(First.Fix.Level, W.Fix.Level);
  if (First.Fix.Edits.empty() || haveSameEdits(First.Fix, W.Fix))
    return;
  First.Fix.Edits.clear();
  First.Fix.Refusal = W.Fix.Refusal.empty()
                          ? "other uses of this code need another edit"
                          : W.Fix.Refusal;
}

std::string quoted(const Expr &E, const ASTContext &AST) {
  const Expr &Written = asWritten(E);
  std::string Text =
      Lexer::getSourceText(
          CharSourceRange::getTokenRange(Written.getSourceRange()),
          AST.getSourceManager(), AST.getLangOpts())
          .str();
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

std::string quoted(const NamedDecl &D) {
  return "'" + D.getNameAsString() + "'";
}

std::string quotedCallee(const Expr &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee)
    return "the call";
  if (isa<CXXConstructorDecl>(Callee))
    return "'" + plainName(Call.getType()) + "'";
  return isLibrary(*Callee) && !isa<CXXMethodDecl>(Callee)
             ? "'" + plainName(*Callee) + "'"
             : quoted(*Callee);
}

void noteCalls(Warning &W, const Frame *In) {
  for (; In; In = In->Caller)
    W.Notes.push_back(
        {In->Call->getBeginLoc(), quotedCallee(*In->Call) + " is called here"});
}

} // namespace thrust_tidy
