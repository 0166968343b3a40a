// Runs a check once per translation unit, and delivers its warnings to
// clang-tidy, clangd or the linter.

#ifndef THRUST_TIDY_CHECKS_CHECK_H
#define THRUST_TIDY_CHECKS_CHECK_H

#include "clang-tidy/ClangTidyCheck.h"
#include "lib/fix/EditContext.h"
#include "lib/report/Warning.h"
#include <memory>
#include <vector>

namespace thrust_tidy {

class Check : public clang::tidy::ClangTidyCheck {
public:
  Check(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context);

  void registerPPCallbacks(const clang::SourceManager &SM,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *ModuleExpanderPP) final;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Result) final;
  void onEndOfTranslationUnit() final;

protected:
  /// Runs whether or not the unit has compile errors.
  virtual void inspect(clang::ASTContext &AST) = 0;

  void report(Warning W);
  /// Says that the code at \p Loc was not fully analysed.
  void reportIncomplete(clang::SourceLocation Loc, llvm::StringRef Reason);

  clang::tidy::ClangTidyContext &context() const { return Context; }
  /// What an EditBuilder is made from. Valid during inspect().
  EditContext &edits() const;

private:
  struct Unit;

  void diagnose(const Warning &W);

  std::string Name;
  clang::tidy::ClangTidyContext &Context;
  clang::Preprocessor *Preprocessor = nullptr;
  /// Shared by the checks that run on one translation unit.
  std::shared_ptr<Unit> Current;
  std::vector<Warning> Deferred;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_CHECK_H
