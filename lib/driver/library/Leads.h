// The preambles that a source could have, as far as its text tells.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_LEADS_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_LEADS_H

#include "lib/driver/project/IncludeScan.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace thrust_tidy {

/// Includes that a source begins with. The last of them may be those that one
/// of its headers begins with.
struct Lead {
  /// Their directives.
  std::string Source;
  /// About how many bytes of code they bring.
  size_t Weight = 0;
  /// Whether the source includes no large library after them.
  bool HasAllLibraries = true;
};

/// The leads of \p Cmd, from the shortest, up to the first that would hold a
/// file that \p IsUnstable takes. With \p OnSharedHeader they leave out the
/// first includes, if that header has them.
std::vector<Lead>
leadsOf(const Command &Cmd, IncludeScanner &Scanner, bool OnSharedHeader,
        llvm::function_ref<bool(const std::string &)> IsUnstable);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_LEADS_H
