// Code that is right when one thread takes the elements in order, and wrong
// when each has a thread of its own.

#ifndef THRUST_TIDY_LIB_FIX_DEVICE_CALLORDER_H
#define THRUST_TIDY_LIB_FIX_DEVICE_CALLORDER_H

#include "lib/analysis/Values.h"
#include "lib/fix/EditContext.h"
#include "lib/model/Algorithms.h"

namespace thrust_tidy {

/// Whether a call of \p Functor may change the functor, of which each thread
/// has a copy.
bool keepsState(EditContext &Context, clang::QualType Functor);

/// Whether it may print, or write through a pointer that it holds.
bool hasSideEffects(EditContext &Context, clang::QualType Functor);

/// Whether \p Call is a reduction or scan whose operator may give another
/// result when the terms are grouped differently.
bool mayDependOnGrouping(EditContext &Context, const clang::CallExpr &Call,
                         const AlgorithmCall &Model);

/// Whether two ranges of \p Call are known to be in one buffer, a few elements
/// apart.
bool shiftsInPlace(Values &Known, const clang::CallExpr &Call,
                   const AlgorithmCall &Model);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_DEVICE_CALLORDER_H
