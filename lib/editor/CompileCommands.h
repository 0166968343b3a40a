// Gives clangd the commands that the linter would use.

#ifndef THRUST_TIDY_LIB_EDITOR_COMPILECOMMANDS_H
#define THRUST_TIDY_LIB_EDITOR_COMPILECOMMANDS_H

#include "lib/driver/Files.h"
#include "clang/Tooling/CompilationDatabase.h"
#include <string>

namespace thrust_tidy {

/// Rewrites what clangd has found or guessed for \p File, if that is CUDA code.
/// Any thread may call this, and clangd does so at each edit.
void adaptCommand(clang::tooling::CompileCommand &Given, llvm::StringRef File);

/// The headers in memory that the commands given out so far name.
Overlay supportFilesInUse();

/// Why the linter would refuse \p File, as of its last command; else empty.
std::string setUpProblem(llvm::StringRef File);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_EDITOR_COMPILECOMMANDS_H
