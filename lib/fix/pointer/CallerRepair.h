// Repairs the call that hands raw device pointers to a helper which serves
// other memory too.

#ifndef THRUST_TIDY_LIB_FIX_POINTER_CALLERREPAIR_H
#define THRUST_TIDY_LIB_FIX_POINTER_CALLERREPAIR_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// \p Raw blames a caller. Its arguments become Thrust's pointers, which the
/// helper's algorithms then follow to the GPU.
Repair repairAtCaller(EditContext &Context, const FlowFinding &Raw);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_POINTER_CALLERREPAIR_H
