// The report that people read.

#ifndef THRUST_TIDY_LIB_REPORT_TEXT_H
#define THRUST_TIDY_LIB_REPORT_TEXT_H

#include "lib/report/Escape.h"
#include "lib/report/Report.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <cstddef>
#include <string>

namespace thrust_tidy {

/// \p Path from \p Folder if it is under it; else unchanged.
llvm::StringRef pathFrom(llvm::StringRef Folder, llvm::StringRef Path);

/// The same from the current folder.
std::string shortPath(llvm::StringRef Path);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

/// Sixteen hexadecimal digits that stand for \p Text.
std::string fingerprintOf(const llvm::Twine &Text);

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

/// One note for each reason that the user cannot expect or, with \p Verbose,
/// for each file.
void printOmissions(llvm::ArrayRef<Omission> LeftOut, bool Verbose);

/// "3 findings in 2 files; 1 fixable with --fix".
std::string summaryLine(const Summary &Totals);

/// \p Brief is as in \c printFailures.
void printSummary(llvm::raw_ostream &OS, const Summary &Totals, bool Brief);

/// The failures that one error causes, in the order of the first of each.
std::vector<std::vector<const Failure *>>
groupFailures(llvm::ArrayRef<Failure> Failures);

/// Prints each error once. Every further file that it hits gets a line or, if
/// \p Brief, they all share one.
void printFailures(llvm::raw_ostream &OS, llvm::ArrayRef<Failure> Failures,
                   bool Brief);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_TEXT_H
