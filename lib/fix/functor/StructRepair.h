// Makes the members of a functor class valid on the GPU.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_STRUCTREPAIR_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_STRUCTREPAIR_H

#include "lib/fix/functor/FunctorUses.h"

namespace thrust_tidy {

Repair repairStruct(EditContext &Context, const FunctorFault &Fault,
                    Timing When);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_STRUCTREPAIR_H
