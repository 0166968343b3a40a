// What watching a parse has shown about its precompiled header.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_VERDICT_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_VERDICT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace thrust_tidy {

/// What code has done to a shared header, as far as the code after it must
/// know.
struct Footprint {
  /// The indices of the header's files that it has included.
  std::vector<unsigned> Included;
  /// Its first thing that later includes would see; empty for none.
  std::string Influence;
  /// As in the verdict.
  std::map<std::string, std::string> StrayMacros;

  auto members() { return std::tie(Included, Influence, StrayMacros); }
};

struct Verdict {
  /// Why the header does not fit; empty if it does.
  std::string Conflict;
  /// Whether that is an error, which any other header may have too.
  bool HasError = false;
  /// The source's library includes, in order, up to the first that its own code
  /// may affect. A header of just these is likely to fit.
  std::vector<std::string> EarlyIncludes;
  /// The files of the header that the source must not include, and why.
  llvm::StringMap<std::string> Forbidden;
  /// The macros that the source saw without including them, and their files.
  std::map<std::string, std::string> StrayMacros;
  /// At the end of the source.
  Footprint Left;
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
