// Pitches that count elements, in copies and fills whose width is in bytes.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_SHORTPITCHES_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_SHORTPITCHES_H

#include "lib/analysis/Values.h"

namespace thrust_tidy {

struct ShortPitch {
  const clang::CallExpr *Call;
  const clang::Expr *Pointer, *Pitch, *Width;
  clang::QualType Element;
  /// Whether it is, in elements, just the width.
  bool IsExact;
};

std::vector<ShortPitch> findShortPitches(Values &Known);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_SHORTPITCHES_H
