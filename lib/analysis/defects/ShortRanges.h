// Ranges that end at the last element of their buffer, and so leave it out.

#ifndef THRUST_TIDY_LIB_ANALYSIS_DEFECTS_SHORTRANGES_H
#define THRUST_TIDY_LIB_ANALYSIS_DEFECTS_SHORTRANGES_H

#include "lib/analysis/values/Buffers.h"

namespace thrust_tidy {

struct ShortRange {
  /// A call of an algorithm, or a container's constructor or method.
  const clang::Expr *Call;
  Value Last;
  Value Buffer;
  /// The other buffers of the call are known to be as long as this one.
  bool HasRoom;
};

std::vector<ShortRange> findShortRanges(Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_DEFECTS_SHORTRANGES_H
