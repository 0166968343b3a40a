// Whether a pointer is given host memory, on every way that it gets a value.

#ifndef THRUST_TIDY_LIB_FIX_VIEW_ORIGINS_H
#define THRUST_TIDY_LIB_FIX_VIEW_ORIGINS_H

#include "lib/analysis/UserCode.h"

namespace thrust_tidy {

/// A finding shows that a pointer leads to host memory for some caller. A
/// repair that follows the pointer on the host must be right for all of them.
struct Origins {
  bool Host = false;
  /// Device memory, null, or anything unknown.
  bool Other = false;

  bool onlyHost() const { return Host && !Other; }
};

/// \p Pointer is a variable, a parameter or a field of any object.
Origins originsOf(const UserCode &Code, const clang::ValueDecl &Pointer);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_VIEW_ORIGINS_H
