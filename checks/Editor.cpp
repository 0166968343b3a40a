#include "checks/Editor.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace thrust_tidy {

bool (*IsProjectHeader)(StringRef Header, StringRef File) = nullptr;

/// clangd reads the NOLINT comments of the open file only.
static bool isSuppressed(StringRef Check, SourceLocation Loc,
                         const ASTContext &AST) {
  const DiagnosticStorage NoArguments{};
  const Diagnostic Info(&AST.getDiagnostics(), Loc, 0, NoArguments, "");
  SmallVector<tooling::Diagnostic, 1> Unmatched;
  return tidy::NoLintDirectiveHandler().shouldSuppress(
      DiagnosticsEngine::Warning, Info, Check, Unmatched, /*AllowIO=*/true,
      /*EnableNoLintBlocks=*/true);
}

bool fitToEditor(Warning &W, StringRef Check, bool LinterFixes,
                 const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const auto IsOpen = [&](SourceLocation Loc) {
    return Loc.isValid() && SM.isWrittenInMainFile(SM.getFileLoc(Loc));
  };
  const SourceLocation Written = SM.getFileLoc(W.Loc);
  if (SM.isInSystemHeader(Written) || isSuppressed(Check, W.Loc, AST))
    return false;
  if (!IsOpen(Written)) {
    // The last step in the open file is the one that leads into the header.
    const auto Step = llvm::find_if(
        llvm::reverse(W.Notes), [&](const Note &N) { return IsOpen(N.Loc); });
    if (Step == W.Notes.rend() || !IsProjectHeader ||
        !IsProjectHeader(SM.getFilename(Written),
                         SM.getFilename(SM.getFileLoc(Step->Loc))))
      return false;
    W.Loc = Step->Loc;
    W.Notes.push_back({Written, W.Text});
    W.Text = ("in " + llvm::sys::path::filename(SM.getFilename(Written)) + ":" +
              Twine(SM.getSpellingLineNumber(Written)) + ": " + W.Text)
                 .str();
  }
  // clangd hides a warning in a library's macro, such as `__device__`.
  if (SM.isInSystemMacro(W.Loc))
    W.Loc = SM.getFileLoc(W.Loc);
  if (LinterFixes)
    W.Text += W.Fix.Level == Safety::Safe
                  ? "; run 'thrust-tidy --fix' for a fix across files"
                  : "; run 'thrust-tidy --fix --unsafe-fixes' for an unsafe "
                    "fix across files";
  return true;
}

} // namespace thrust_tidy
