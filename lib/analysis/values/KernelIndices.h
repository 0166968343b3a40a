// How a kernel derives its indices from the shape of its launch.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_KERNELINDICES_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_KERNELINDICES_H

#include "lib/analysis/values/Tracer.h"

namespace thrust_tidy {

/// Whether \p Kernel, or a function that it calls, may adapt to the size of the
/// grid: it reads that size, has code that is not seen, or takes its work from
/// elsewhere than the index of its block.
bool mayAdaptToGrid(const clang::FunctionDecl &Kernel);

/// Whether the threads whose index along \p Axis ("x", "y" or "z") is \p Count
/// or more do nothing, and the others use the block's index only in their own.
bool checksBounds(const Frame &Launch, llvm::StringRef Axis, Value Count,
                  Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_KERNELINDICES_H
