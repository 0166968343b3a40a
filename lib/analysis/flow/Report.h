// A fault with all that the solver knows of it, free of the solver's memory.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_REPORT_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_REPORT_H

#include "lib/analysis/flow/Engine.h"

namespace thrust_tidy::flow {

struct Report {
  Fault::Kind Is = Fault::Misplaced;
  UseKind How = UseKind::Access;
  Space Needs = Space::Unknown;
  NodeId Node = 0;
  unsigned Part = 0;
  NodeId Entry = 0;
  Crossing Crossed;

  /// These describe the first of the objects that the pointer may point to.
  Space In = Space::Unknown;
  Owner Owned = Owner::Unknown;
  std::vector<Step> Trace;
  std::vector<Step> Freed;
  bool HasOneTarget = true;
  /// Whether the program may have mapped one of the objects for the GPU.
  bool IsRegistered = false;

  /// Where the warning belongs.
  NodeId home() const;
};

/// In the order in which they were found.
std::vector<Report> reportsOf(const Engine &Solved);

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_REPORT_H
