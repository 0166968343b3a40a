// What watching a parse has shown about its precompiled header.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_VERDICT_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_VERDICT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace thrust_tidy {

struct Verdict {
  /// Why the header does not fit; empty if it does.
  std::string Conflict;
  /// The source's library includes, in order, up to the first that its own code
  /// may affect. A header of just these is likely to fit.
  std::vector<std::string> EarlyIncludes;
  /// The files of the header that the source must not include, and why.
  llvm::StringMap<std::string> Forbidden;
  /// The macros that the source saw without including them, and their files.
  std::map<std::string, std::string> StrayMacros;
  /// Called at the first conflict.
  std::function<void()> OnConflict;

  void object(const llvm::Twine &Reason) {
    if (!Conflict.empty())
      return;
    Conflict = Reason.str();
    OnConflict();
  }
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_VERDICT_H
