// What a run can vouch for: a finding that it did not make may still exist.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_COVERAGE_H
#define THRUST_TIDY_LIB_DRIVER_GATE_COVERAGE_H

#include "lib/driver/parse/Result.h"
#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

class Coverage {
public:
  /// \p IsWhole if the run took every source that the project builds.
  Coverage(Plan &Planned, llvm::ArrayRef<Unit> Units,
           llvm::ArrayRef<UnitResult> Results, bool IsWhole);

  /// The units that read \p File.
  llvm::ArrayRef<const Unit *> readersOf(llvm::StringRef File) const;

  /// Whether a source that the run left out may include \p File.
  bool hasOtherReaders(llvm::StringRef File);

  /// Whether the run has made every finding of \p Check in \p File.
  bool isComplete(llvm::StringRef File, llvm::StringRef Check);

private:
  Plan &Planned;
  llvm::StringMap<std::vector<const Unit *>> Readers;
  /// The files that a unit with problems reads, or would have.
  llvm::StringSet<> Troubled;
  /// Found when first needed.
  std::optional<llvm::StringSet<>> ReadByOthers;
};

bool isEnabled(const Unit &Subject, llvm::StringRef Check);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_COVERAGE_H
