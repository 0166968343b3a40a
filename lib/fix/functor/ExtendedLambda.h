// The rules for a lambda on the GPU that nvcc has and Clang has not.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_EXTENDEDLAMBDA_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_EXTENDEDLAMBDA_H

#include "lib/fix/functor/FunctorUses.h"

namespace thrust_tidy {

/// Whether \p Lambda is marked `__device__` and not `__host__`.
bool isDeviceOnly(const clang::LambdaExpr &Lambda);

/// nvcc names a device lambda by the address of the function \p F that holds
/// it.
bool mayHoldDeviceLambda(const clang::FunctionDecl *F);

bool capturesHiddenType(const clang::LambdaExpr &Lambda);

/// nvcc allows no implicit capture whose first use is inside one.
bool hasIfConstexpr(EditContext &Context, const clang::LambdaExpr &Lambda);

/// Whether the algorithm \p Name derives a type from what its functor returns,
/// which the host cannot do for a `__device__` lambda.
bool queriesResult(llvm::StringRef Name);

/// Refuses where nvcc would reject \p Lambda whatever it captures, and spells
/// its return type if a run has to know it on the host.
void satisfyNvcc(EditBuilder &Edits, const clang::LambdaExpr &Lambda,
                 const FunctorUses &Usage);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_EXTENDEDLAMBDA_H
