// Makes the members of a functor class valid on the GPU.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_STRUCTREPAIR_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_STRUCTREPAIR_H

#include "lib/fix/FunctorRepair.h"

namespace thrust_tidy {

/// When a functor looks at a device vector that it refers to.
enum class Timing : std::uint8_t { AtConstruction, AtEachRun };

Repair repairStruct(EditContext &Context, const FunctorFault &Fault,
                    Timing When);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_STRUCTREPAIR_H
