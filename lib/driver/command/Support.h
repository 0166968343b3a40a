// The headers that make Clang read a source as nvcc does. They need no code in
// the compiler, so they serve the linter, stock clang-tidy and the editor.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_SUPPORT_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_SUPPORT_H

#include "lib/driver/command/Command.h"

namespace thrust_tidy {

/// The support file that makes `__shared__` variables ordinary ones.
constexpr llvm::StringLiteral PlainSharedHeader = "plain_shared.cuh";

/// The headers that \p Cmd needs, by their paths in \p SupportFolder. A path
/// has the same contents for every command.
Overlay supportFiles(const Command &Cmd, llvm::StringRef SupportFolder);

/// The headers to read, in order, before a CUDA source.
std::vector<std::string> implicitHeaders(const Command &Cmd,
                                         llvm::StringRef SupportFolder);

/// The folder to search before the system's; empty if \p Cmd needs none.
std::string interposedFolder(const Command &Cmd, llvm::StringRef SupportFolder);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_SUPPORT_H
