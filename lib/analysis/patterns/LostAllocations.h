// Allocations into a by-value parameter of a template that nothing
// instantiates, of which the flow analysis therefore knows nothing.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_LOSTALLOCATIONS_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_LOSTALLOCATIONS_H

#include "lib/model/Calls.h"
#include "lib/source/UserCode.h"

namespace thrust_tidy {

struct LostAllocation {
  const clang::ParmVarDecl *Parameter;
  const clang::CallExpr *Allocation;
};

/// The pointer parameters that are used for nothing but receiving allocations.
std::vector<LostAllocation> lostInTemplates(const UserCode &Code,
                                            const CallTable &Table);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_LOSTALLOCATIONS_H
