// What the repairs of one translation unit share.

#ifndef THRUST_TIDY_LIB_FIX_EDITCONTEXT_H
#define THRUST_TIDY_LIB_FIX_EDITCONTEXT_H

#include "lib/analysis/Analysis.h"
#include "lib/fix/UserFiles.h"
#include "lib/source/UserCode.h"
#include "clang/AST/ASTContext.h"
#include <map>
#include <optional>

namespace clang {
class Preprocessor;
} // namespace clang

namespace thrust_tidy {

/// How far the program that applies the repairs can reach.
enum class Reach : std::uint8_t {
  /// clang-tidy and clangd edit the main file.
  MainFile,
  /// The linter also edits headers, creates files and sees other units.
  Project,
};

/// Costs nothing until it is used.
class EditContext {
public:
  EditContext(clang::ASTContext &AST, clang::Preprocessor *PP, Reach Extent,
              PrecompiledCode Precompiled)
      : AST(AST), SM(AST.getSourceManager()), Extent(Extent),
        Earlier(std::move(Precompiled)), Files(AST, Earlier), PP(PP) {}

  const UserCode &code();
  /// Null until \c analyse has been called.
  Analysis *analysis() { return Flow ? &*Flow : nullptr; }
  Analysis &analyse(CallTable Described, bool PageableAccess) {
    return Flow.emplace(AST, code(), std::move(Described), PageableAccess);
  }
  Values &values() const { return Flow->values(); }
  /// Whether the user's command finds `#include <Header>`.
  bool isOnIncludePath(llvm::StringRef Header) const;
  /// A variant of \p Base that the file of \p At does not use, and that no
  /// repair declares elsewhere in the function. Equal requests agree.
  std::string freshName(llvm::StringRef Base, const clang::Stmt &At);

  clang::ASTContext &AST;
  const clang::SourceManager &SM;
  const Reach Extent;
  const PrecompiledCode Earlier;
  UserFiles Files;

private:
  clang::Preprocessor *PP;
  std::optional<UserCode> Code;
  std::optional<Analysis> Flow;
  /// Where each name is declared, by function.
  std::map<std::pair<clang::SourceLocation, std::string>, clang::SourceLocation>
      Declared;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_EDITCONTEXT_H
