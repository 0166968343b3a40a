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

enum class Stage : std::uint8_t { None, Facts, Summaries };

struct Settings {
  /// Whether to print what the analysis knows in place of the findings.
  bool inspects() const { return Dump != Stage::None || WhyLine != 0; }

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
  /// Whether to write none if it would have no entry.
  bool SkipEmptyBaseline = false;
  /// What standard output gets.
  Format ScreenFormat = Format::Text;
  /// The file for a second report, and its format; empty for none.
  std::string Output;
  Format ReportFormat = Format::Text;

  Limits Bounds;
  /// Empty for no cache.
  std::string CacheFolder;
  unsigned CacheMegabytes = 0;
  bool Verbose = false;

  Stage Dump = Stage::None;
  /// The line to explain, if it is not 0.
  std::string WhyFile;
  unsigned WhyLine = 0;
  /// Where to write a time trace of each task; empty for none.
  std::string TraceFolder;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_SETTINGS_H
