// Whether the code that a Thrust algorithm calls can move to the other side.

#ifndef THRUST_TIDY_LIB_FIX_POINTER_PORTABILITY_H
#define THRUST_TIDY_LIB_FIX_POINTER_PORTABILITY_H

#include "lib/analysis/Analysis.h"
#include "lib/fix/EditContext.h"
#include "lib/model/Algorithms.h"

namespace thrust_tidy {

/// Each returns a reason to refuse the move, or an empty string.
std::string whyNotOnGpu(EditContext &Context, const Analysis &Flow,
                        const clang::CallExpr &Call,
                        const AlgorithmCall &Model);
std::string whyNotOnHost(const Analysis &Flow, const clang::CallExpr &Call,
                         const AlgorithmCall &Model);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_POINTER_PORTABILITY_H
