// Repairs the kind or an end of a cudaMemcpy.

#ifndef THRUST_TIDY_LIB_FIX_POINTER_COPYREPAIR_H
#define THRUST_TIDY_LIB_FIX_POINTER_COPYREPAIR_H

#include "lib/analysis/Analysis.h"
#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// The `p` of an argument `&p` where `p` is a pointer; else null.
const clang::Expr *addressedPointer(const clang::Expr &Arg);

/// Makes `&p` at \p Position `p`, if that points into the space \p Needs.
Repair repairAddress(EditContext &Context, const Analysis &Flow,
                     const clang::CallExpr &Call, unsigned Position,
                     Space Needs);

Repair repairCopyKind(EditContext &Context, const Analysis &Flow,
                      const clang::CallExpr &Call, const Signature &Roles);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_POINTER_COPYREPAIR_H
