// Unified diffs that `git apply` takes.

#ifndef THRUST_TIDY_LIB_REPORT_PATCH_H
#define THRUST_TIDY_LIB_REPORT_PATCH_H

#include "lib/report/Finding.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

namespace thrust_tidy {

/// Prints the change of the file at \p Path; \p Old is empty for a new file.
void printPatch(llvm::raw_ostream &OS, llvm::StringRef Path,
                std::optional<llvm::StringRef> Old, llvm::StringRef New);

/// The lines that differ, and one on each side of them, without line ends.
std::vector<ChangedLine> changedLines(llvm::StringRef Old, llvm::StringRef New);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_PATCH_H
