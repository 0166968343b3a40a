// Solves a group of units as one program, and deals the faults out to them.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_JOIN_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_JOIN_H

#include "lib/analysis/link/Groups.h"

namespace thrust_tidy::link {

struct Share {
  /// Nothing if neither the unit alone nor the program has a report for it.
  std::optional<Import> Faults;
  /// The files of the calls that its reports blame.
  std::vector<std::string> Blamed;
  std::vector<Visibility> Census;
  /// Whether the solver gave up on one of the unit's functions.
  bool IsUnfinished = false;

  auto members() { return std::tie(Faults, Blamed, Census, IsUnfinished); }
};

/// One share for each of the \p Modules, which are the members of \p Whole.
std::vector<Share> join(std::vector<Module> Modules, const Group &Whole);

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_JOIN_H
