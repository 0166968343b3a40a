// Reads the command lines of nvcc, GCC and Clang. It keeps only what it knows
// to bear on the meaning of a source, so no command can make the linter load a
// plugin, write a file or run a program.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_TRANSLATOR_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_TRANSLATOR_H

#include "lib/driver/command/Command.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>

namespace thrust_tidy {

/// The words of \p Text, as a shell would split it.
std::vector<std::string> splitCommand(llvm::StringRef Text);

/// Adds \p Flags, given in \p Folder, to \p Cmd. They are nvcc's if the command
/// is, with GCC's and Clang's for the rest. Options that none of them has go
/// to \p Unknown.
llvm::Error addFlags(Command &Cmd, llvm::ArrayRef<std::string> Flags,
                     llvm::StringRef Folder, std::set<std::string> &Unknown);

/// Reads a whole command line that compiles \p File, and what nvcc would add to
/// it from the environment.
llvm::Expected<Command> translate(llvm::StringRef File,
                                  llvm::ArrayRef<std::string> Line,
                                  llvm::StringRef Folder,
                                  std::set<std::string> &Unknown);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_TRANSLATOR_H
