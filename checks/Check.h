// The base of every check: runs once per translation unit and delivers
// warnings to clang-tidy, clangd or the linter.

#ifndef THRUST_TIDY_CHECKS_CHECK_H
#define THRUST_TIDY_CHECKS_CHECK_H

#include "clang-tidy/ClangTidyCheck.h"
#include "lib/report/Warning.h"

namespace thrust_tidy {

class Check : public clang::tidy::ClangTidyCheck {
public:
  Check(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context);

  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Result) final;

protected:
  /// Runs whether or not the unit has compile errors.
  virtual void inspect(clang::ASTContext &AST) = 0;

  void report(Warning W);
  /// Says that the code at \p Loc was not fully analysed.
  void reportIncomplete(clang::SourceLocation Loc, llvm::StringRef Reason);

  clang::tidy::ClangTidyContext &context() const { return Context; }

private:
  std::string Name;
  clang::tidy::ClangTidyContext &Context;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_CHECK_H
