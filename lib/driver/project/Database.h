// Reads compile_commands.json.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_DATABASE_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_DATABASE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace thrust_tidy {

struct DatabaseEntry {
  /// An entry path.
  std::string File;
  std::string Folder;
  std::vector<std::string> Line;
};

/// The database in \p Folder or in a usual build folder of it. Failing that,
/// the same for its parents, up to \p Root. Empty if there is none. What
/// --export-compdb wrote does not count.
std::string findDatabase(llvm::StringRef Folder, llvm::StringRef Root);

llvm::Expected<std::vector<DatabaseEntry>> readDatabase(llvm::StringRef Path);

/// The source tree of the CMake build in \p Folder; empty for another build.
std::string sourceFolderOf(llvm::StringRef Folder);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_DATABASE_H
