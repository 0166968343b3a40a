// Lists the code in a folder, and accounts for what it passes over.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_WALK_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_WALK_H

#include "lib/report/Report.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>
#include <vector>

namespace thrust_tidy {

/// All paths are entry paths.
struct Listing {
  /// The sources and headers.
  std::vector<std::string> Files;
  /// The real path behind each link, to a folder or to one of the files.
  std::map<std::string, std::string> Links;
  /// Hidden files, and the folders that were not entered.
  std::vector<Omission> PassedOver;
  /// The folders that could not be read.
  std::vector<Failure> Unreadable;
};

/// Whether CMake or Meson has been run in \p Folder to build another.
bool holdsBuild(llvm::StringRef Folder);

/// Whether \p Folder holds what --export-compdb writes.
bool holdsExport(llvm::StringRef Folder);

class Walker {
public:
  /// Enters no hidden folder, no build's folder and no link. The result lives
  /// as long as the walker.
  const Listing &walk(const std::string &Folder);

  /// Whether what \p Folder holds was generated or fetched by a build.
  bool isBuildFolder(llvm::StringRef Folder);

private:
  void visit(const std::string &Folder, Listing &Found);

  llvm::StringMap<Listing> Listings;
  llvm::StringMap<bool> BuildFolders;
};

/// Whether \p File is a CUDA source by its name.
bool isCudaSource(llvm::StringRef File);

/// The CUDA sources at or under \p Path, which a walk has passed over.
std::vector<std::string> cudaSourcesAt(const std::string &Path);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_WALK_H
