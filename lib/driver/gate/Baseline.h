// The findings that a team has accepted. docs/ci.md describes the file.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_BASELINE_H
#define THRUST_TIDY_LIB_DRIVER_GATE_BASELINE_H

#include "lib/driver/gate/Anchors.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace thrust_tidy {

/// A finding as a baseline knows it.
struct BaselineEntry {
  /// From the root of the repository.
  std::string File;
  std::string Check;
  Anchor Place;
  /// Of a finding: as in \c Warning.
  bool Secondary = false;
  /// Of an entry that was read: where it stands.
  unsigned Line = 0;
};

std::string lineOf(const BaselineEntry &Entry);

llvm::Expected<std::vector<BaselineEntry>> readBaseline(llvm::StringRef Path);

/// The entries of a baseline that is about to be written, if there is one. It
/// may be damaged, as by a merge, but must not be some other file.
llvm::Expected<std::vector<BaselineEntry>>
readBaselineToReplace(llvm::StringRef Path);

llvm::Error writeBaseline(llvm::StringRef Path,
                          llvm::ArrayRef<BaselineEntry> Entries);

struct Pairing {
  /// For each finding, the entry that stands for it, or null.
  std::vector<const BaselineEntry *> Known;
  /// The entries that stand for none.
  std::vector<BaselineEntry> Unused;
};

/// Gives each entry to at most one finding. \p IsGone tells the entries whose
/// file no longer exists.
Pairing pairUp(llvm::ArrayRef<BaselineEntry> Findings,
               llvm::ArrayRef<BaselineEntry> Entries,
               llvm::function_ref<bool(const BaselineEntry &)> IsGone);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_BASELINE_H
