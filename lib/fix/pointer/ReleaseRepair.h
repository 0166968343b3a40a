// Replaces a release with the one that matches the allocation.

#ifndef THRUST_TIDY_LIB_FIX_POINTER_RELEASEREPAIR_H
#define THRUST_TIDY_LIB_FIX_POINTER_RELEASEREPAIR_H

#include "lib/analysis/Analysis.h"
#include "lib/fix/EditContext.h"

namespace thrust_tidy {

Repair repairRelease(EditContext &Context, const Analysis &Flow,
                     const FlowFinding &Wrong);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_POINTER_RELEASEREPAIR_H
