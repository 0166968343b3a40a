#include "checks/FlowCheck.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using thrust_tidy::flow::Event;

namespace thrust_tidy {

FlowCheck::FlowCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : Check(Name, Context),
      Functions(Options.getLocalOrGlobal("MemoryFunctions", "")),
      PageableAccess(Options.getLocalOrGlobal("PageableMemoryAccess", false)) {}

void FlowCheck::inspect(ASTContext &AST) {
  std::shared_ptr<Analysis> &Flow = analysis();
  if (!Flow) {
    const SourceManager &SM = AST.getSourceManager();
    CallTable Described;
    if (llvm::Error E = Described.add(Functions))
      reportIncomplete(SM.getLocForStartOfFile(SM.getMainFileID()),
                       "the option 'MemoryFunctions' is invalid: " +
                           toString(std::move(E)));
    for (const FunctionDecl *F : edits().code().functions())
      if (llvm::Error E = checkAnnotations(*F))
        reportIncomplete(F->getLocation(), "the annotation is invalid: " +
                                               toString(std::move(E)));
    Flow = std::make_shared<Analysis>(AST, edits().code(), std::move(Described),
                                      PageableAccess);
    for (const NamedDecl *F : Flow->unfinished())
      reportIncomplete(F->getLocation(),
                       "the flow of " + quoted(F) + " is too hard to follow");
  }
  Keys.clear();
  inspect(*Flow);
}

bool FlowCheck::isFirst(SourceLocation Loc, SourceLocation With) {
  return Keys.emplace(Loc, With).second;
}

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
    Name.consume_back("_v2");
  return ("'" + Name + "'").str();
}

std::string nameOf(Space In) {
  switch (In) {
  case Space::Device:
    return "device memory";
  case Space::Managed:
    return "managed memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Host:
    return "host memory";
  default:
    return "memory";
  }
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

std::string FlowCheck::subject(const Place &At) const {
  constexpr size_t Longest = 48;
  const auto *E = At.as<Expr>();
  if (!E)
    return "the pointer";
  // With a callee or a parameter it is an argument, not a dereference.
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E);
      Call && Call->getMethodDecl() == At.D)
    E = Call->getImplicitObjectArgument();
  const Expr &Shown = At.D ? *asWritten(*E).IgnoreParenCasts() : pointerIn(*E);
  const StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Shown.getSourceRange()), edits().SM,
      getLangOpts());
  return Text.empty() || Text.size() > Longest || Text.contains('\n')
             ? (At.D ? "the argument" : "the pointer")
             : ("'" + Text + "'").str();
}

static std::string containerIn(const Place &At) {
  const Expr *Object = At.as<Expr>();
  if (const auto *Member = At.as<CXXMemberCallExpr>())
    Object = Member->getImplicitObjectArgument();
  else if (const auto *Operator = At.as<CXXOperatorCallExpr>())
    Object = Operator->getArg(0);
  const QualType T = Object->IgnoreParenImpCasts()->getType();
  const auto Held = containerOf(T->isPointerType() ? T->getPointeeType() : T);
  return Held ? "'" + Held->Name + "'" : "container";
}

/// Empty for a step that is not worth a note.
std::string FlowCheck::sentence(const TraceStep &Step) const {
  const Place &At = Step.At;
  switch (Step.What) {
  case Event::Allocated:
    return "allocated by " + (At.D ? quoted(At.D) : "'new'") + " here";
  case Event::Obtained:
    return "obtained from " + quoted(At.D) + " here";
  case Event::Declared:
    return At.S ? "this object is in host memory"
                : quoted(At.D) + " is declared here, in host memory";
  case Event::Borrowed:
    return "taken from a " + containerIn(At) + " here";
  case Event::Tagged:
    return "declared to be device memory here";
  case Event::Stored:
    return "stored in " + quoted(At.D) + " here";
  case Event::Copied:
    return "the pointer, not the memory, is copied here";
  case Event::Passed:
    return isa_and_nonnull<FunctionDecl>(At.D) && At.S
               ? "passed to " + quoted(At.D) + " here"
               : "";
  case Event::Returned:
    if (!At.S && !At.D)
      return "";
    if (!At.as<CallExpr>() && !At.as<CXXConstructExpr>())
      return (At.D ? quoted(At.D) : "the object") + " is destroyed here";
    return "in this call of " + quoted(At.D);
  case Event::Advanced:
    return "returned by " + quoted(At.D) + " here";
  case Event::Released:
    return "freed by " + quoted(At.D) + " here";
  case Event::Resized:
    return "the elements move to new memory here";
  case Event::Destroyed:
    return (At.D && !At.S ? quoted(At.D) : "the temporary") +
           " is destroyed here";
  }
  return "";
}

std::vector<Note> FlowCheck::tell(ArrayRef<TraceStep> Trace) const {
  std::vector<Note> Notes;
  for (const TraceStep &Step : Trace) {
    std::string Text = sentence(Step);
    if (!Text.empty() && (Notes.empty() || Notes.back().Loc != Step.At.Loc))
      Notes.push_back({Step.At.Loc, std::move(Text)});
  }
  return Notes;
}

} // namespace thrust_tidy
