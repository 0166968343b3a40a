// Stock clang-tidy and the plugin that belong to this installation.

#ifndef THRUST_TIDY_LIB_DRIVER_PLUGIN_H
#define THRUST_TIDY_LIB_DRIVER_PLUGIN_H

#include "llvm/Support/Error.h"
#include <string>

namespace thrust_tidy {

std::string clangTidyPath();
std::string pluginPath();

/// Fails unless clang-tidy loads the plugin and lists all of its checks.
/// clang-tidy itself would go on without them, and succeed.
llvm::Error provePluginLoads();

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PLUGIN_H
