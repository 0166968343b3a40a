// Reductions and scans that accumulate in a type too narrow for their terms.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NARROWINITS_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NARROWINITS_H

#include "lib/source/UserCode.h"

namespace thrust_tidy {

struct NarrowInit {
  const clang::CallExpr *Call;
  const clang::Expr *Init;
  /// The type that the terms call for.
  clang::QualType Wide;
  /// The range or functor that yields such terms.
  const clang::Expr *Terms;
};

std::vector<NarrowInit> findNarrowInits(const UserCode &Code);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_NARROWINITS_H
