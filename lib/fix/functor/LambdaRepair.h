// Makes a lambda capture, by copy, locals that are valid on the GPU.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_LAMBDAREPAIR_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_LAMBDAREPAIR_H

#include "lib/fix/functor/FunctorUses.h"

namespace thrust_tidy {

/// For the lambda of a template, \p Instance is an instantiation of its
/// function.
Repair repairLambda(EditContext &Context, const FunctorFault &Fault,
                    const clang::LambdaExpr &Lambda, Timing When,
                    const clang::FunctionDecl *Instance = nullptr);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_LAMBDAREPAIR_H
