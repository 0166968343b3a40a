// Repairs a functor or lambda that reaches host data on the GPU.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTORREPAIR_H
#define THRUST_TIDY_LIB_FIX_FUNCTORREPAIR_H

#include "lib/analysis/Functors.h"
#include "lib/fix/EditContext.h"
#include "lib/fix/Repair.h"

namespace thrust_tidy {

Repair repairFunctor(EditContext &Context, const FunctorFault &Fault);
/// For a lambda of which no run is known.
Repair repairFunctor(EditContext &Context, const CapturedOwner &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTORREPAIR_H
