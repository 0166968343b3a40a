// What a function and its callees do to memory that is not their own.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_ACTIVITY_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_ACTIVITY_H

#include "lib/analysis/rules/Reports.h"
#include <array>

namespace thrust_tidy::rules {

struct Access {
  Context At;
  unsigned Block;
  /// In the terms of the outermost caller.
  TermId Pointer;
  AccessMode Mode;
};

struct Activity {
  std::vector<Access> Accesses;
  /// The axes along which it asks for its thread's index, and for its block's.
  std::array<bool, 3> ThreadAxes{}, BlockAxes{};
  bool ReadsGridSize = false;
  bool HasShared = false;
  bool HasBarrier = false;
  /// Whether some of the code is not seen.
  bool IsPartial = false;
};

Activity activityOf(Context Start, Inspector &Program);

/// Whether \p Id depends on the \p Of of a launch, along \p Axis or along any.
bool variesWith(TermId Id, Dimension Of, std::optional<unsigned> Axis,
                const TermTable &Terms);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_ACTIVITY_H
