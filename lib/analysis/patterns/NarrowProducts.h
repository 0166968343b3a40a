// Products that are computed in 32 bits and used in 64.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NARROWPRODUCTS_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NARROWPRODUCTS_H

#include "lib/analysis/Values.h"
#include "clang/AST/Expr.h"
#include <vector>

namespace thrust_tidy {

struct NarrowProduct {
  const clang::BinaryOperator *Product;
  /// The index, offset or size that it is a part of.
  const clang::Expr *Widened;
  /// Whether it is written there, and is kept in no variable on its way.
  bool IsDirect;
};

/// Leaves out those that are shown to fit.
std::vector<NarrowProduct> findNarrowProducts(Values &Known);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NARROWPRODUCTS_H
