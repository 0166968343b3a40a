// Writes a compilation database that stock clang-tidy can use.

#ifndef THRUST_TIDY_LIB_DRIVER_EXPORT_H
#define THRUST_TIDY_LIB_DRIVER_EXPORT_H

#include "lib/driver/project/Plan.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace thrust_tidy {

/// Puts compile_commands.json for \p Units, and the files that it needs, into
/// the real path \p Root. Returns the sources of which clang-tidy reads a copy.
llvm::Expected<std::set<std::string>>
writeExport(Plan &Planned, llvm::ArrayRef<Unit> Units, llvm::StringRef Root);

/// The same for the project, unless \p Folder holds a database of the build's.
llvm::Error exportDatabase(const Settings &Asked, llvm::StringRef Folder);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_EXPORT_H
