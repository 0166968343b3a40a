// The files that the user asks for, and those of them that a run leaves out.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_SELECTION_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_SELECTION_H

#include "lib/driver/project/Commands.h"

namespace thrust_tidy {

/// Files go by their entry paths.
struct Selection {
  /// Empty if there is none.
  std::string Database;
  /// The files that the database compiles.
  std::set<std::string> Listed;
  /// The others that the user named.
  std::set<std::string> Named;
  /// The sources and headers that were only found in a folder.
  std::set<std::string> Found;
  /// The project's CUDA sources that a run on the database does not take.
  std::vector<std::string> Unlisted;
  std::vector<Omission> LeftOut;
  std::vector<Failure> Unreadable;
  /// The real paths of all the files that the user named, excluded ones too.
  std::set<std::string> Arguments;

  bool has(const std::string &File) const {
    return Listed.count(File) + Named.count(File) + Found.count(File) != 0;
  }
};

/// Tells \p Own where the project is, and loads its database into \p Known.
llvm::Expected<Selection> selectFiles(const Settings &Asked, Project &Own,
                                      Commands &Known);

/// The database that a run on these paths finds by itself; else empty.
std::string usualDatabase(const Settings &Asked);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_SELECTION_H
