// Counts the uses of device memory for which the memory is known, which tells a
// clean program from one that the analysis cannot see into.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_CENSUS_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_CENSUS_H

#include "lib/analysis/rules/Reports.h"

namespace thrust_tidy::rules {

/// A pointer that host code hands to a kernel, a copy, a release or an
/// algorithm on the GPU.
struct CountedUse {
  NodeId Node = NoNode;
  unsigned Part = 0;
  bool IsKnown = false;
  /// The call that gave the pointer a value which is not known.
  NodeId HiddenBy = NoNode;
};

std::vector<CountedUse> censusOf(Inspector &Program);

/// Whether \p Pointer says in which space its memory is.
bool isKnown(const Value &Pointer, const Memory &Heap);

/// Where the unknown value of \p Pointer was made; \c NoNode if it comes from
/// outside.
NodeId originOf(TermId Pointer, TermTable &Terms);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_CENSUS_H
