// Host loops that move device memory one element at a time.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_ELEMENTTRANSFERS_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_ELEMENTTRANSFERS_H

#include "lib/analysis/Values.h"

namespace thrust_tidy {

struct ElementTransfer {
  /// A loop, or a call of a standard algorithm.
  const clang::Stmt *Loop;
  /// The subscript, dereference, push_back or copy.
  const clang::Expr *Access;
  /// The vector or pointer.
  const clang::Expr *Buffer;
  /// The calls that lead from the loop to the access.
  std::vector<ir::NodeId> Calls;
};

std::vector<ElementTransfer> findElementTransfers(Values &Known);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_ELEMENTTRANSFERS_H
