// The flags of a PyTorch extension, whose build writes no database.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_TORCH_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_TORCH_H

#include "lib/driver/command/Command.h"
#include "lib/driver/project/Database.h"
#include <optional>

namespace thrust_tidy {

/// Under PyTorch's include folder, that of its C++ interface.
constexpr llvm::StringLiteral TorchInterface = "/torch/csrc/api/include";

/// The command of \p File, or else of a source like it, in the nearest
/// `build.ninja` that PyTorch has written.
std::optional<DatabaseEntry> extensionCommandOf(const std::string &File);

/// Adds the macros that PyTorch gives to every extension, and those that the
/// nearest `setup.py` names outright.
void addExtensionMacros(Command &Cmd);

/// Makes system folders of those that hold an installed PyTorch, whose code is
/// modelled and not followed.
void treatTorchAsLibrary(Command &Cmd);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_TORCH_H
