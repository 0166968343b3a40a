// All that a run has to say, and the formats in which it can say it.

#ifndef THRUST_TIDY_LIB_REPORT_REPORT_H
#define THRUST_TIDY_LIB_REPORT_REPORT_H

#include "lib/report/Finding.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace thrust_tidy {

enum class Format : std::uint8_t {
  Text,
  Pretty,
  Statistics,
  Json,
  Sarif,
  GitHub,
  GitLab,
  Html,
};

/// A check and its page of the manual.
struct Rule {
  std::string Name;
  llvm::StringRef Page;
  /// Where a reader finds the page: a URL, or the path of a file.
  std::string Address;
};

/// A file that the user may take to be analysed, and that the run leaves out.
struct Omission {
  std::string File;
  /// Completes "it is ...".
  std::string Reason;
  /// Whether the user has chosen this, or has been told, and needs no note.
  bool IsExpected = false;
};

/// For how many uses of device memory the analysis knows that memory.
struct KnownShare {
  size_t Uses = 0;
  size_t Known = 0;
  /// The row for each of the functions that hide the most uses, with their
  /// number.
  std::vector<std::pair<std::string, size_t>> Hiders;
};

struct Summary {
  size_t Files = 0;
  size_t Findings = 0;
  size_t Advisory = 0;
  /// Findings that the baseline hides.
  size_t Baselined = 0;
  /// Findings that were repaired, or would be by the printed patch.
  size_t Fixed = 0;
  size_t ChangedFiles = 0;
  bool OnlyPatch = false;
  /// Fixes that were offered and not asked for.
  size_t SafeFixes = 0;
  size_t UnsafeFixes = 0;
  std::vector<Failure> Failures;
  std::vector<Omission> LeftOut;
  /// The lines of the baseline whose findings are gone.
  std::vector<Message> Stale;
  KnownShare Share;
};

struct Report {
  llvm::StringRef ToolVersion;
  /// The folder at which the paths in a report for programs start.
  std::string Root;
  std::vector<Rule> Rules;
  /// Without the hidden ones.
  std::vector<Finding> Findings;
  Summary Totals;
  bool AllowPartial = false;
};

void printReport(llvm::raw_ostream &OS, const Report &Whole, Format Chosen);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_REPORT_H
