#include "checks/FlowCheck.h"
#include "lib/report/Collector.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;
using thrust_tidy::flow::Event;

namespace thrust_tidy {

/// Reads a switch as clang-tidy does. Its own reader cannot be linked, because
/// GCC and Clang give it different symbols and either may have built LLVM.
static std::optional<bool> parseSwitch(StringRef Text) {
  if (long long Number = 0; !Text.getAsInteger(10, Number))
    return Number != 0;
  return llvm::yaml::parseBool(Text);
}

static constexpr StringRef FunctionsKey = "MemoryFunctions";
static constexpr StringRef PageableKey = "PageableMemoryAccess";

/// The values of \p Key, alone and after the name of a check. The checks share
/// one analysis, so what is said to one holds for all.
static std::vector<StringRef> valuesOf(StringRef Key,
                                       const tidy::ClangTidyContext &Context) {
  const auto &Given = Context.getOptions().CheckOptions;
  std::vector<StringRef> Values;
  for (const StringRef Prefix : {
           "",
#define CHECK(Name, Class) Name ".",
#include "checks/Catalogue.def"
       })
    if (const auto Found = Given.find((Prefix + Key).str());
        Found != Given.end() &&
        !llvm::is_contained(Values, Found->second.Value))
      Values.push_back(Found->second.Value);
  return Values;
}

static std::optional<bool> isAnyOn(ArrayRef<StringRef> Switches) {
  bool Any = false;
  for (const StringRef Text : Switches) {
    const std::optional<bool> IsOn = parseSwitch(Text);
    if (!IsOn)
      return std::nullopt;
    Any |= *IsOn;
  }
  return Any;
}

FlowCheck::FlowCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : Check(Name, Context),
      Functions(llvm::join(valuesOf(FunctionsKey, *Context), "\n")),
      PageableAccess(isAnyOn(valuesOf(PageableKey, *Context))) {}

void FlowCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  Map[FunctionsKey] = StringRef(Functions);
  Map[PageableKey] = acceptsHostMemory() ? "true" : "false";
}

void FlowCheck::inspect(ASTContext &AST) {
  std::shared_ptr<Analysis> &Flow = analysis();
  if (!Flow) {
    const SourceManager &SM = AST.getSourceManager();
    CallTable Described;
    if (llvm::Error E = Described.add(Functions))
      reportIncomplete(SM.getLocForStartOfFile(SM.getMainFileID()),
                       "the option 'MemoryFunctions' is invalid: " +
                           toString(std::move(E)));
    if (!PageableAccess)
      reportIncomplete(SM.getLocForStartOfFile(SM.getMainFileID()),
                       "the option 'PageableMemoryAccess' is invalid: expected "
                       "'true' or 'false'");
    for (const FunctionDecl *F : edits().code().functions())
      if (llvm::Error E = checkAnnotations(*F))
        reportIncomplete(F->getLocation(), "the annotation is invalid: " +
                                               toString(std::move(E)));
    Flow = std::make_shared<Analysis>(AST, edits().code(), std::move(Described),
                                      acceptsHostMemory());
    if (Collector *Linter = Collector::of(context())) {
      Linter->exported(Flow->exported(edits().code()));
      if (Linter->imported() && !Flow->import(*Linter->imported()))
        reportIncomplete({}, "it changed while it was analysed");
    }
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

/// Empty for a step that is not worth a note.
static std::string sentence(const TraceStep &Step) {
  const Label &At = Step.At.Says;
  const bool IsCode = At.Is != Label::NoCode;
  switch (Step.What) {
  case Event::Allocated:
    return "allocated by " + (At.Name.empty() ? "'new'" : At.Name) + " here";
  case Event::Obtained:
    return "obtained from " + At.Name + " here";
  case Event::Declared:
    return IsCode ? "this object is in host memory"
                  : At.Name + " is declared here, in host memory";
  case Event::Borrowed:
    return "taken from a " +
           (At.Container.empty() ? "container" : "'" + At.Container + "'") +
           " here";
  case Event::Tagged:
    return "declared to be device memory here";
  case Event::Stored:
    return "stored in " + At.Name + " here";
  case Event::Copied:
    return "the pointer, not the memory, is copied here";
  case Event::Passed:
    return At.NamesFunction && IsCode ? "passed to " + At.Name + " here" : "";
  case Event::Returned:
    if (!IsCode && At.Name.empty())
      return "";
    if (At.Is != Label::Call)
      return (At.Name.empty() ? "the object" : At.Name) + " is destroyed here";
    return At.Name.empty() ? "in this call" : "in this call of " + At.Name;
  case Event::Advanced:
    return "returned by " + At.Name + " here";
  case Event::Released:
    return "freed by " + At.Name + " here";
  case Event::Resized:
    return "the elements move to new memory here";
  case Event::Destroyed:
    return (IsCode || At.Name.empty() ? "the temporary" : At.Name) +
           " is destroyed here";
  }
  return "";
}

std::vector<Note> tell(ArrayRef<TraceStep> Trace) {
  std::vector<Note> Notes;
  for (const TraceStep &Step : Trace) {
    std::string Text = sentence(Step);
    if (!Text.empty() && (Notes.empty() || Notes.back().Loc != Step.At.Loc))
      Notes.push_back({Step.At.Loc, std::move(Text)});
  }
  return Notes;
}

} // namespace thrust_tidy
