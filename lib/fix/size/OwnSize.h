// The size that a copy or a fill should have if its count is that of another,
// larger buffer.

#ifndef THRUST_TIDY_LIB_FIX_SIZE_OWNSIZE_H
#define THRUST_TIDY_LIB_FIX_SIZE_OWNSIZE_H

#include "lib/fix/EditContext.h"
#include "lib/fix/size/Room.h"

namespace thrust_tidy {

/// The size that another call in the function gives all the buffers of \p
/// Fault, if the count would pass their ends. It means the same in both calls.
/// Else null.
const clang::Expr *ownSizeOf(EditContext &Context, const SizeFault &Fault);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_SIZE_OWNSIZE_H
