// Fits a warning to what clangd can show.

#ifndef THRUST_TIDY_CHECKS_EDITOR_H
#define THRUST_TIDY_CHECKS_EDITOR_H

#include "lib/report/Warning.h"
#include "clang/AST/ASTContext.h"

namespace thrust_tidy {

/// Whether the linter would report in \p Header when given \p File. The server
/// sets this before it starts.
extern bool (*IsProjectHeader)(llvm::StringRef Header, llvm::StringRef File);

/// Puts \p W in the open file; false if it has no place there. With
/// \p LinterFixes its text says how to get the fix that the editor cannot make.
bool fitToEditor(Warning &W, llvm::StringRef Check, bool LinterFixes,
                 const clang::ASTContext &AST);

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_EDITOR_H
