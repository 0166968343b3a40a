// Writes a compilation database that stock clang-tidy can use.

#ifndef THRUST_TIDY_LIB_DRIVER_EXPORT_H
#define THRUST_TIDY_LIB_DRIVER_EXPORT_H

#include "lib/driver/Settings.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace thrust_tidy {

/// Puts compile_commands.json, and the files that it needs, into \p Folder.
llvm::Error exportDatabase(const Settings &Asked, llvm::StringRef Folder);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_EXPORT_H
