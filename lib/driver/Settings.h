// What the user asks of a run.

#ifndef THRUST_TIDY_LIB_DRIVER_SETTINGS_H
#define THRUST_TIDY_LIB_DRIVER_SETTINGS_H

#include "lib/driver/Workers.h"
#include "lib/report/Report.h"
#include <cstdint>
#include <string>
#include <vector>

namespace thrust_tidy {

enum class Severity : std::uint8_t { Off, Warning, Error };

struct Settings {
  std::vector<std::string> Paths;
  /// The folder with compile_commands.json, or that file.
  std::string BuildPath;
  /// Whether the command line has a "--", and the flags after it.
  bool HasFlags = false;
  std::vector<std::string> Flags;
  std::string ToolkitRoot;
  std::vector<std::string> Excluded;
  /// A git revision; empty to analyse everything.
  std::string ChangedSince;
  /// Whether to follow pointers from one translation unit to another.
  bool CrossFile = true;
  /// Only fill the cache with one of \c Shards parts, counted from 1; 0 for
  /// all.
  unsigned Shard = 0;
  unsigned Shards = 0;

  std::string Checks;
  /// Stands in for the .clang-tidy files if it is not empty.
  std::string Config;

  bool Fix = false;
  bool UnsafeFixes = false;
  bool Diff = false;

  bool AllowPartial = false;
  std::string WarningsAsErrors;
  Severity UnusedNoLint = Severity::Warning;
  /// The file to read or, with \c WriteBaseline, to write; empty for none.
  std::string Baseline;
  bool WriteBaseline = false;
  Format ReportFormat = Format::Text;
  /// The file for the report; empty for standard output.
  std::string Output;

  Limits Bounds;
  /// Empty for no cache.
  std::string CacheFolder;
  unsigned CacheMegabytes = 0;
  bool Verbose = false;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_SETTINGS_H
