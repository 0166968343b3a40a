// Containers where Thrust needs plain elements.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NESTEDCONTAINERS_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NESTEDCONTAINERS_H

#include "lib/analysis/Values.h"
#include "lib/analysis/patterns/HeldContainers.h"

namespace thrust_tidy {

/// A device container whose elements hold containers.
struct NestedContainer {
  const clang::DeclaratorDecl *Variable;
  Container Outer;
  HeldContainer Inner;
};

std::vector<NestedContainer> findNestedContainers(const UserCode &Code);

/// Several vectors that an algorithm is given as one range of their elements.
struct VectorsAsRange {
  const clang::CallExpr *Call;
  const clang::Expr *First;
  /// The array of vectors; null if it is unknown.
  const clang::ValueDecl *Array;
  /// The range runs from one vector into another, not over the vector objects.
  bool Spans;
};

std::vector<VectorsAsRange> findVectorsAsRanges(Values &Known);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NESTEDCONTAINERS_H
