#include "checks/Check.h"
#include "checks/Editor.h"
#include "lib/report/Collector.h"
#include "lib/report/NoLint.h"
#include "lib/source/UserHeaders.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include <map>
#include <set>

using namespace clang;

namespace thrust_tidy {

using EditKey = std::tuple<unsigned, unsigned, std::string>;

static EditKey keyOf(const Edit &E) { return {E.At.Offset, E.Length, E.Text}; }

struct Check::Unit {
  EditContext Edits;
  /// clang-tidy would apply an edit once for each warning that carries it.
  std::set<EditKey> Offered;
};

Check::Check(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {}

void Check::registerPPCallbacks(const SourceManager & /*SM*/,
                                clang::Preprocessor *PP,
                                clang::Preprocessor * /*ModuleExpanderPP*/) {
  Preprocessor = PP;
}

void Check::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void Check::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  // The checks of one unit run on one thread.
  thread_local std::weak_ptr<Unit> Latest;
  Current = Latest.lock();
  if (!Current || &Current->Edits.AST != Result.Context) {
    ASTContext &AST = *Result.Context;
    const Collector *Linter = Collector::of(Context);
    PrecompiledCode Earlier;
    if (Linter)
      Earlier = Linter->precompiled();
    else
      Earlier.Declarations = userHeaderDeclarations(AST);
    const Reach Extent = Linter ? Reach::Project : Reach::MainFile;
    Current.reset(
        new Unit{{AST, Preprocessor, Extent, std::move(Earlier)}, {}});
    Latest = Current;
  }
  inspect(*Result.Context);
}

void Check::onEndOfTranslationUnit() {
  for (const Warning &W : std::exchange(Deferred, {}))
    diagnose(W);
  Current.reset();
}

EditContext &Check::edits() const { return Current->Edits; }

/// Refuses what clang-tidy and clangd cannot apply as a whole; true if it did.
static bool confineToMainFile(Warning &W, EditContext &Context) {
  const SourceManager &SM = Context.SM;
  const std::string Main =
      Context.Files.offsetOf(SM.getLocForStartOfFile(SM.getMainFileID())).File;
  const bool Local = !W.Fix.Shared && W.Fix.NewFiles.empty() &&
                     SM.isWrittenInMainFile(SM.getExpansionLoc(W.Loc)) &&
                     llvm::all_of(W.Fix.Edits, [&](const Edit &E) {
                       return E.At.File == Main;
                     });
  if (Local || W.Fix.Edits.empty())
    return false;
  W.Fix.Edits.clear();
  W.Fix.Refusal = "it concerns other files; 'thrust-tidy --fix' can edit those";
  return true;
}

void Check::report(Warning W) {
  if (Collector *Linter = Collector::of(Context))
    return Linter->warning(Name, std::move(W));
  if (std::vector<std::string> Errors;
      W.Use.isValid() && NoLint().silences(Name, W.Use, edits().AST, Errors))
    return;
  const bool Refused = confineToMainFile(W, edits());
  if (areDiagsSelfContained() && !fitToEditor(W, Name, Refused, edits().AST))
    return;
  // An edit that both kinds need must ride on a safe fix, so those go first.
  if (W.Fix.Level == Safety::Unsafe)
    Deferred.push_back(std::move(W));
  else
    diagnose(W);
}

/// One diagnostic cannot hold two edits that begin at the same place.
static std::vector<FixItHint> hintsFor(const Repair &Fix,
                                       const std::set<EditKey> &Skipped,
                                       const SourceManager &SM) {
  std::map<unsigned, std::pair<unsigned, std::string>> Joined;
  for (const Edit &E : Fix.Edits)
    if (!Skipped.count(keyOf(E))) {
      Joined[E.At.Offset].first += E.Length;
      Joined[E.At.Offset].second += E.Text;
    }
  std::vector<FixItHint> Hints;
  for (const auto &[Offset, Change] : Joined) {
    const SourceLocation Begin = SM.getComposedLoc(SM.getMainFileID(), Offset);
    Hints.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(Begin,
                                      Begin.getLocWithOffset(Change.first)),
        Change.second));
  }
  return Hints;
}

void Check::diagnose(const Warning &W) {
  const std::vector<FixItHint> Hints =
      hintsFor(W.Fix, Current->Offered, edits().SM);
  const std::vector<FixItHint> None;
  // clangd takes the title of a quick fix from its note.
  const bool Safe = W.Fix.Level == Safety::Safe && !areDiagsSelfContained();
  const unsigned Suppressed = Context.getStats().ErrorsIgnoredNOLINT;

  diag(W.Loc, "%0") << W.Text << (Safe ? Hints : None);
  for (const Note &N : W.Notes)
    diag(N.Loc, "%0", DiagnosticIDs::Note) << N.Text;
  if (!W.Fix.Advice.empty())
    diag(W.Loc, "%0", DiagnosticIDs::Note)
        << describe(W.Fix) << (Safe ? None : Hints);

  if (!areDiagsSelfContained() &&
      Context.getStats().ErrorsIgnoredNOLINT == Suppressed)
    for (const Edit &E : W.Fix.Edits)
      Current->Offered.insert(keyOf(E));
}

void Check::reportIncomplete(SourceLocation Loc, StringRef Reason) {
  if (Collector *Linter = Collector::of(Context))
    Linter->incomplete(Loc, Reason);
  else
    diag(Loc, "not fully analysed: %0") << Reason;
}

} // namespace thrust_tidy
