#include "checks/AnalysisCheck.h"
#include "lib/report/Collector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;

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

AnalysisCheck::AnalysisCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : Check(Name, Context),
      Functions(llvm::join(valuesOf(FunctionsKey, *Context), "\n")),
      PageableAccess(isAnyOn(valuesOf(PageableKey, *Context))) {}

void AnalysisCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  Map[FunctionsKey] = StringRef(Functions);
  Map[PageableKey] = acceptsHostMemory() ? "true" : "false";
}

void AnalysisCheck::analyse() {
  const SourceLocation Start =
      edits().SM.getLocForStartOfFile(edits().SM.getMainFileID());
  CallTable Described;
  if (llvm::Error E = Described.add(Functions))
    reportIncomplete(Start, "the option 'MemoryFunctions' is invalid: " +
                                toString(std::move(E)));
  if (!PageableAccess)
    reportIncomplete(Start, "the option 'PageableMemoryAccess' is invalid: "
                            "expected 'true' or 'false'");
  for (const FunctionDecl *F : edits().code().functions())
    if (llvm::Error E = checkAnnotations(*F))
      reportIncomplete(F->getLocation(),
                       "the annotation is invalid: " + toString(std::move(E)));
  Analysis &Flow = edits().analyse(std::move(Described), acceptsHostMemory());
  if (Collector *Linter = Collector::of(context()))
    Linter->analysed(Flow);
  for (const NamedDecl *F : Flow.unfinished())
    reportIncomplete(F->getLocation(),
                     "the flow of " + quoted(F) + " is too hard to follow");
}

void AnalysisCheck::inspect(ASTContext & /*AST*/) {
  if (!edits().analysis())
    analyse();
  Keys.clear();
  inspect(*edits().analysis());
  for (auto &[Cause, W] : Added.takeVector())
    report(std::move(W));
}

bool AnalysisCheck::isFirst(SourceLocation Loc, SourceLocation With) {
  return Keys.emplace(Loc, With).second;
}

static bool haveSameEdits(const Repair &A, const Repair &B) {
  return llvm::equal(A.Edits, B.Edits, [](const Edit &X, const Edit &Y) {
    return X.At.Offset == Y.At.Offset && X.Length == Y.Length &&
           X.Text == Y.Text;
  });
}

void AnalysisCheck::add(Warning W, SourceLocation Cause) {
  if (Cause.isInvalid())
    Cause = W.Loc;
  const SourceManager &SM = edits().SM;
  const auto [Entry, IsNew] =
      Added.try_emplace({SM.getFileLoc(Cause), SM.getSpellingLoc(Cause)}, W);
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

void AnalysisCheck::blame(const FlowFinding &F, Warning W) {
  if (F.blamesCaller()) {
    W.Use = std::exchange(W.Loc, F.Entry.Loc);
    W.Text = subject(F.Entry) + " is passed to " + quotedCallee(F.Caller) +
             ", where " + W.Text;
    llvm::erase_if(W.Notes, [&](const Note &N) { return N.Loc == W.Loc; });
    // The notes on what a kernel does with the pointer come last.
    W.Notes.insert(
        llvm::find_if(W.Notes,
                      [&](const Note &N) { return N.Loc == F.Use.Loc; }),
        {W.Use, "used here"});
  }
  report(std::move(W));
}

} // namespace thrust_tidy
