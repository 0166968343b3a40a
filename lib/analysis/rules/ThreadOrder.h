// What a run shows of the order between the threads of a launch.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_THREADORDER_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_THREADORDER_H

#include "lib/analysis/rules/KernelRuns.h"

namespace thrust_tidy::rules {

/// Two threads that touch one cell with nothing to order them. The other one
/// comes first in the code.
KernelRuns::Sightings conflictsIn(const KernelRuns::Run &Ran);

/// A thread at a barrier or a collective, and one that should be there and is
/// not.
KernelRuns::Sightings absencesIn(const KernelRuns::Run &Ran);

run::Parting partingOf(const kernel::Touch &A, const kernel::Touch &B,
                       const KernelRuns::Run &Ran);

constexpr unsigned WarpSize = 32;

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_THREADORDER_H
