// Solves a group of units as one program, and deals the faults out to them.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_JOIN_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_JOIN_H

#include "lib/analysis/link/Groups.h"

namespace thrust_tidy::link {

struct Share {
  /// Without reports if the unit has no fault.
  Import Faults;
  /// Whether the solver gave up on one of the unit's functions.
  bool IsUnfinished = false;
};

/// One share for each of the \p Modules, which are the members of \p Whole.
std::vector<Share> join(std::vector<Module> Modules, const Group &Whole);

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_JOIN_H
