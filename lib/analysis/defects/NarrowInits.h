// Reductions and scans that accumulate in a type too narrow for their terms.

#ifndef THRUST_TIDY_LIB_ANALYSIS_DEFECTS_NARROWINITS_H
#define THRUST_TIDY_LIB_ANALYSIS_DEFECTS_NARROWINITS_H

#include "lib/analysis/values/Tracer.h"

namespace thrust_tidy {

struct NarrowInit {
  const clang::CallExpr *Call;
  const clang::Expr *Init;
  /// The type that the terms call for.
  clang::QualType Wide;
  /// The range or functor that yields such terms.
  const clang::Expr *Terms;
};

std::vector<NarrowInit> findNarrowInits(Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_DEFECTS_NARROWINITS_H
