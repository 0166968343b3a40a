// Evidence that a number counts elements of some type.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_ELEMENTCOUNTS_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_ELEMENTCOUNTS_H

#include "lib/analysis/values/Tracer.h"

namespace thrust_tidy {

class ElementCounts {
public:
  explicit ElementCounts(Tracer &Trace) : Trace(Trace) {}

  /// Code that takes \p Count for a number of \p Element objects: an array's
  /// bound, a container's size, a product with sizeof or an index's limit.
  const clang::Expr *evidence(Value Count, clang::QualType Element);

private:
  using Index = llvm::StringMap<const clang::Expr *>;

  void add(const clang::Expr *Count, Index &To);
  void addFactors(const clang::Expr &Product, clang::QualType Element,
                  Index &To);
  void addLimits(const clang::Expr &Subscript, Index &To);
  Index collect(clang::QualType Element);

  Tracer &Trace;
  std::map<const clang::Type *, Index> ByElement;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_ELEMENTCOUNTS_H
