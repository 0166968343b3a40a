// Finds the stores of a kernel that leave a cell as it was, for some data.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_SPARSEWRITES_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_SPARSEWRITES_H

#include "lib/analysis/rules/Timeline.h"

namespace thrust_tidy::rules {

/// A store at a place that the data do not choose, which a thread makes only if
/// its own data pass a test.
struct SparseWrite {
  const Timeline::Entry *Write = nullptr;
  NodeId Test = NoNode;
  /// What it stores, if that is a constant. Such a flag tells a reader nothing,
  /// except beside the cells that it leaves out.
  std::optional<int64_t> Flag;
  /// Whether all threads store to the same place.
  bool IsOneCell = false;
  /// How many bytes at the start of the buffer it writes whatever the data are.
  int64_t SureBytes = 0;
};

/// Nothing unless \p Write is one. Another value than a flag must have only one
/// chance to get to its cell, and be all that its launch writes, so that no
/// reader can be told which cells hold one.
std::optional<SparseWrite> asSparseWrite(const Timeline::Entry &Write,
                                         Timeline &Events, Inspector &Program);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_SPARSEWRITES_H
