// Containers that free their memory when the CUDA context is gone.

#ifndef THRUST_TIDY_LIB_ANALYSIS_DEFECTS_LATEFREES_H
#define THRUST_TIDY_LIB_ANALYSIS_DEFECTS_LATEFREES_H

#include "lib/analysis/values/Holdings.h"
#include "lib/analysis/values/Tracer.h"

namespace thrust_tidy {

struct LateFree {
  const clang::VarDecl *Owner;
  Holding Holds;
  /// The calls that lead to the reset which the owner outlives, the outermost
  /// first. Empty for an owner that is destroyed at exit.
  llvm::SmallVector<const clang::Expr *, 2> Reset;
};

std::vector<LateFree> findLateFrees(Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_DEFECTS_LATEFREES_H
