#include "lib/report/NoLint.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace thrust_tidy {

bool NoLint::silences(llvm::StringRef Check, clang::SourceLocation Loc,
                      clang::ASTContext &AST,
                      std::vector<std::string> &Errors) {
  const clang::DiagnosticStorage NoArguments{};
  const clang::Diagnostic Info(&AST.getDiagnostics(), Loc, 0, NoArguments, "");
  llvm::SmallVector<clang::tooling::Diagnostic, 1> Unmatched;
  const bool Silenced = Comments.shouldSuppress(
      clang::DiagnosticsEngine::Warning, Info, Check, Unmatched,
      /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  for (const clang::tooling::Diagnostic &Error : Unmatched)
    Errors.push_back(Error.Message.FilePath + ": " + Error.Message.Message);
  return Silenced;
}

} // namespace thrust_tidy
