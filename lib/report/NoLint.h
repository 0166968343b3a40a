// Reads NOLINT comments as clang-tidy does.

#ifndef THRUST_TIDY_LIB_REPORT_NOLINT_H
#define THRUST_TIDY_LIB_REPORT_NOLINT_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/AST/ASTContext.h"

namespace thrust_tidy {

class NoLint {
public:
  /// Whether a comment silences \p Check at \p Loc. Adds to \p Errors what is
  /// wrong with the comments.
  bool silences(llvm::StringRef Check, clang::SourceLocation Loc,
                clang::ASTContext &AST, std::vector<std::string> &Errors);

private:
  clang::tidy::NoLintDirectiveHandler Comments;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_NOLINT_H
