// Functors, function pointers and vtables that exist only for the host and
// reach the GPU.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_HOSTCALLABLES_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_HOSTCALLABLES_H

#include "lib/analysis/Values.h"

namespace thrust_tidy {

struct HostCallable {
  enum class Kind : uint8_t {
    /// A functor or lambda whose call operator is not marked for the device.
    Functor,
    /// The address of a function, taken in host code.
    Pointer,
    /// An object with virtual functions, built in host code.
    Vtable,
  };
  Kind Is;
  /// Where the host hands it over.
  const clang::Expr *At;
  /// The algorithm, or the call in device code.
  const clang::Expr *Runner;
  /// The call operator, function or virtual function; null if it is unknown.
  const clang::FunctionDecl *Function;
  /// The class of the functor or object.
  clang::QualType Class;
};

std::vector<HostCallable> findHostCallables(Values &Known);
std::vector<HostCallable> findHostVtables(Values &Known);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_HOSTCALLABLES_H
