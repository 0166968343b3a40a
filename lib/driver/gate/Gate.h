// Decides which findings are new, and which of those fail the run.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_GATE_H
#define THRUST_TIDY_LIB_DRIVER_GATE_GATE_H

#include "lib/driver/gate/Baseline.h"
#include "lib/driver/gate/Coverage.h"
#include "lib/driver/repair/Review.h"
#include "lib/report/Report.h"

namespace thrust_tidy {

class Gate {
public:
  /// \p Units and \p Results may change between calls.
  Gate(const Settings &Asked, Plan &Planned, const std::vector<Unit> &Units,
       const std::vector<UnitResult> &Results)
      : Asked(Asked), Planned(Planned), Units(Units), Results(Results) {}

  /// Reads the baseline. The paths of a report start at \p Folder.
  llvm::Error open(std::string Folder);
  /// Reads what the options of \p More say about failing.
  void configure(llvm::ArrayRef<Unit> More);

  /// Marks the findings, which are in the files with \p Changes made, and drops
  /// the fixes that would only repair hidden ones.
  void judge(Review &Current, const Overlay &Changes);

  /// Adds the unused suppressions to the last \p Findings of the run, and
  /// writes the baseline or notes what is stale in it.
  llvm::Error close(std::vector<Finding> &Findings, Summary &Totals);

private:
  Coverage coverage() const;
  bool isGone(const BaselineEntry &Entry) const;
  bool isAdvisory(const Finding &Found, const Coverage &Covered) const;
  std::vector<BaselineEntry> mark(std::vector<Finding> &Findings,
                                  const Overlay &Changes, Coverage &Covered);

  const Settings &Asked;
  Plan &Planned;
  const std::vector<Unit> &Units;
  const std::vector<UnitResult> &Results;
  std::string Root;
  /// Where the paths of \c Accepted start: at \c Root, or above it.
  std::string BaselineRoot;
  std::vector<BaselineEntry> Accepted;
  /// Those of them that the last findings left over.
  std::vector<BaselineEntry> Unused;
  /// By the value of WarningsAsErrors.
  llvm::StringMap<llvm::StringSet<>> Advisory;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_GATE_H
