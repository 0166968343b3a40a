// Containers that free their memory when the CUDA context is gone.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_LATEFREES_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_LATEFREES_H

#include "lib/analysis/patterns/HeldContainers.h"
#include "lib/source/UserCode.h"

namespace thrust_tidy {

struct LateFree {
  const clang::VarDecl *Owner;
  HeldContainer Holds;
  /// The calls that lead to the reset which the owner outlives, the outermost
  /// first. Empty for an owner that is destroyed at exit.
  llvm::SmallVector<const clang::Expr *, 2> Reset;
};

std::vector<LateFree> findLateFrees(const UserCode &Code);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_LATEFREES_H
