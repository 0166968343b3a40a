// Sends a Thrust algorithm to the side that its memory is on.

#ifndef THRUST_TIDY_LIB_FIX_POINTER_DISPATCHREPAIR_H
#define THRUST_TIDY_LIB_FIX_POINTER_DISPATCHREPAIR_H

#include "lib/analysis/Analysis.h"
#include "lib/fix/EditContext.h"
#include "lib/model/Algorithms.h"

namespace thrust_tidy {

enum class FixStyle : std::uint8_t {
  /// thrust::device_pointer_cast on each range.
  Cast,
  /// thrust::device as the first argument, where that is correct.
  Policy,
};

Repair repairRawPointers(EditContext &Context, const Analysis &Flow,
                         const FlowFinding &Raw, FixStyle Style);

/// Removes the policy of \p Call if the iterators' types say the right thing.
Repair repairPolicy(EditContext &Context, const Analysis &Flow,
                    const clang::CallExpr &Call);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_POINTER_DISPATCHREPAIR_H
