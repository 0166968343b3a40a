// The rules for a lambda on the GPU that nvcc has and Clang has not.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_EXTENDEDLAMBDA_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_EXTENDEDLAMBDA_H

#include "lib/fix/functor/Journey.h"

namespace thrust_tidy {

/// Whether \p Lambda is marked `__device__` and not `__host__`.
bool isDeviceOnly(const clang::LambdaExpr &Lambda);

/// Refuses where nvcc would reject \p Lambda whatever it captures, and spells
/// its return type if a run has to know it on the host.
void satisfyNvcc(EditBuilder &Edits, const clang::LambdaExpr &Lambda,
                 const Journey &Trip);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_EXTENDEDLAMBDA_H
