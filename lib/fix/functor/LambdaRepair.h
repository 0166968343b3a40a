// Makes a lambda capture, by copy, locals that are valid on the GPU.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_LAMBDAREPAIR_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_LAMBDAREPAIR_H

#include "lib/fix/FunctorRepair.h"

namespace thrust_tidy {

Repair repairLambda(EditContext &Context, const FunctorFault &Fault,
                    const clang::LambdaExpr &Lambda);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_LAMBDAREPAIR_H
