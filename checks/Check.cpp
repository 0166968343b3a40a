#include "checks/Check.h"
#include "lib/report/Collector.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;

namespace thrust_tidy {

Check::Check(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {}

void Check::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void Check::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  inspect(*Result.Context);
}

void Check::report(Warning W) {
  if (Collector *Linter = Collector::of(Context)) {
    Linter->warning(Name, std::move(W));
    return;
  }
  diag(W.Loc, "%0") << W.Text;
  for (const Note &N : W.Notes)
    diag(N.Loc, "%0", DiagnosticIDs::Note) << N.Text;
  if (!W.Fix.Advice.empty())
    diag(W.Loc, "%0", DiagnosticIDs::Note) << describe(W.Fix);
}

void Check::reportIncomplete(SourceLocation Loc, StringRef Reason) {
  if (Collector *Linter = Collector::of(Context))
    Linter->incomplete(Loc, Reason);
  else
    diag(Loc, "not fully analysed: %0") << Reason;
}

} // namespace thrust_tidy
