// What the functions that take a functor do with it, also inside the wrapper
// functors, closures and lambdas in which they put it.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_WRAPPERS_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_WRAPPERS_H

#include "lib/fix/FunctorRepair.h"

namespace thrust_tidy {

/// Whether a \p T is, holds or points to an object of the class \p Functor.
bool carries(clang::QualType T, const clang::CXXRecordDecl &Functor);

/// Whether the library's \p Call only puts its arguments into its result.
bool onlyPacks(const clang::Expr &Call);

struct WrapperWork {
  /// Whether the functor may run on the host, change, or be kept for later.
  bool MayStray = false;
  bool Launches = false;
  /// Whether one of the launches is a run of the fault.
  bool IsFaulty = false;
  /// Whether a library derives a type from what the functor returns.
  bool QueriesResult = false;
};

/// \p Call is a call, launch or construction that gets the functor of \p Fault.
/// The result of \p Call is the caller's business.
WrapperWork workOf(const FunctorFault &Fault, const clang::Expr &Call);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_WRAPPERS_H
