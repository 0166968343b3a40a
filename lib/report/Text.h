// The report that people read.

#ifndef THRUST_TIDY_LIB_REPORT_TEXT_H
#define THRUST_TIDY_LIB_REPORT_TEXT_H

#include "lib/report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <cstddef>
#include <string>

namespace thrust_tidy {

/// \p Text as valid UTF-8 on one line, with nothing a terminal would obey.
std::string printable(llvm::StringRef Text);

/// \p Path from the current folder if it is under it; else unchanged.
std::string shortPath(llvm::StringRef Path);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

/// Prints one line about the run itself on stderr.
void printNote(const llvm::Twine &Text);
void printError(const llvm::Twine &Text);

/// A line on a terminal that counts finished tasks, and is gone afterwards.
class Progress {
public:
  Progress(llvm::StringRef Verb, size_t Total);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  void advance();

private:
  void draw() const;

  llvm::StringRef Verb;
  size_t Total;
  size_t Done = 0;
};

void printFinding(llvm::raw_ostream &OS, const Finding &Found);

struct Summary {
  size_t Files = 0;
  size_t Findings = 0;
  /// Findings that were repaired, or would be by the printed patch.
  size_t Fixed = 0;
  size_t ChangedFiles = 0;
  bool OnlyPatch = false;
  /// Fixes that were offered and not asked for.
  size_t SafeFixes = 0;
  size_t UnsafeFixes = 0;
  std::vector<Failure> Failures;
};

void printSummary(llvm::raw_ostream &OS, const Summary &Totals);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_TEXT_H
