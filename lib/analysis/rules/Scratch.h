// CUB's calls, which only ask for a size if their scratch memory is null.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_SCRATCH_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_SCRATCH_H

#include "lib/analysis/rules/Reports.h"

namespace thrust_tidy::rules {

/// Whether \p F is an operand of a call that is meant only to ask.
bool isInQuery(const Use &F, Context At, Inspector &Program);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_SCRATCH_H
