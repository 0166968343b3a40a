// Grid sizes that are rounded down.

#ifndef THRUST_TIDY_LIB_ANALYSIS_DEFECTS_TRUNCATEDGRIDS_H
#define THRUST_TIDY_LIB_ANALYSIS_DEFECTS_TRUNCATEDGRIDS_H

#include "lib/analysis/values/Tracer.h"

namespace thrust_tidy {

struct TruncatedGrid {
  /// Null if the launch does not compile.
  const clang::CallExpr *Launch;
  /// The calls that lead to the launch, if the numbers depend on them.
  const Frame *In;
  const clang::BinaryOperator *Division;
  /// Unknown for a division of whole numbers inside \c ceil.
  std::optional<int64_t> Count, Divisor;
  /// The division's result is given to \c ceil.
  bool InCeil = false;
  /// The kernel leaves alone every index from the count on, and nothing but
  /// launches depends on the quotient.
  bool CanRoundUp = false;
};

std::vector<TruncatedGrid> findTruncatedGrids(Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_DEFECTS_TRUNCATEDGRIDS_H
