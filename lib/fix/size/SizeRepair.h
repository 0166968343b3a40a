// Repairs the sizes of a buffer's allocation and copies together, or not at
// all.

#ifndef THRUST_TIDY_LIB_FIX_SIZE_SIZEREPAIR_H
#define THRUST_TIDY_LIB_FIX_SIZE_SIZEREPAIR_H

#include "lib/analysis/patterns/ShortPitches.h"
#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// One repair for each of \p Faults, which are all those of the unit. Faults
/// that share a buffer or a size get the same edits.
std::vector<Repair> repairSizes(EditContext &Context,
                                llvm::ArrayRef<rules::WrongByteCount> Faults);

Repair repairPitch(EditContext &Context, const ShortPitch &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_SIZE_SIZEREPAIR_H
