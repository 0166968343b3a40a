// Turns the results of all units into the findings to show and the fixes that
// the project as a whole allows.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_REVIEW_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_REVIEW_H

#include "lib/driver/parse/Result.h"
#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

/// Edits that are made together, and the findings that they repair.
struct FixGroup {
  std::vector<size_t> Members;
  Repair Change;
};

struct Review {
  /// With the hidden ones, which are \c Suppressed.
  std::vector<Finding> Findings;
  std::vector<FixGroup> Fixes;

  /// Tells the findings of \p Group why they have no fix.
  void withdraw(const FixGroup &Group, const std::string &Reason);
};

/// \p Results come from the files with \p Changes made.
Review review(llvm::ArrayRef<UnitResult> Results, Plan &Planned,
              const Overlay &Changes);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_REVIEW_H
