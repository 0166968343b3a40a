// Lets the host call a functor that is marked only for the GPU.

#ifndef THRUST_TIDY_LIB_FIX_DEVICE_HOSTMARKS_H
#define THRUST_TIDY_LIB_FIX_DEVICE_HOSTMARKS_H

#include "lib/analysis/patterns/DeviceCallables.h"
#include "lib/fix/EditContext.h"

namespace thrust_tidy {

Repair markForHost(EditContext &Context, const DeviceCallable &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_DEVICE_HOSTMARKS_H
