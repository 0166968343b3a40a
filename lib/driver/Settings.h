// What the user asks of a run.

#ifndef THRUST_TIDY_LIB_DRIVER_SETTINGS_H
#define THRUST_TIDY_LIB_DRIVER_SETTINGS_H

#include "lib/driver/Workers.h"
#include <string>
#include <vector>

namespace thrust_tidy {

struct Settings {
  std::vector<std::string> Paths;
  /// The folder with compile_commands.json, or that file.
  std::string BuildPath;
  /// Whether the command line has a "--", and the flags after it.
  bool HasFlags = false;
  std::vector<std::string> Flags;
  std::string ToolkitRoot;
  std::vector<std::string> Excluded;

  std::string Checks;
  /// Stands in for the .clang-tidy files if it is not empty.
  std::string Config;

  bool Fix = false;
  bool UnsafeFixes = false;
  bool Diff = false;
  bool AllowPartial = false;

  Limits Bounds;
  /// Empty for no cache.
  std::string CacheFolder;
  unsigned CacheMegabytes = 0;
  bool Verbose = false;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_SETTINGS_H
