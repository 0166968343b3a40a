// Repairs of sizes, clearings and releases, where just one is right.

#ifndef THRUST_TIDY_LIB_FIX_BOUNDS_BOUNDSREPAIRS_H
#define THRUST_TIDY_LIB_FIX_BOUNDS_BOUNDSREPAIRS_H

#include "lib/analysis/rules/Reports.h"
#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// The `p` of `f(&p, ...)`, which receives what \p Call makes; else null.
const clang::Expr *receiverOf(const clang::CallExpr *Call);

/// Gives dynamic shared memory its size in bytes.
Repair repairOverrun(EditContext &Context, const rules::Overrun &Found);
/// Clears an accumulator after its allocation.
Repair repairUnwritten(EditContext &Context, const rules::UnwrittenRead &Found);
/// Releases at the end of the block that makes the allocation.
Repair repairLeak(EditContext &Context, const rules::Leak &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_BOUNDS_BOUNDSREPAIRS_H
