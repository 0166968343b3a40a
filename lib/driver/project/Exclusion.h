// One glob of --exclude.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_EXCLUSION_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_EXCLUSION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <optional>
#include <string>

namespace thrust_tidy {

class Exclusion {
public:
  /// \p Glob must outlive the result.
  static llvm::Expected<Exclusion> parse(llvm::StringRef Glob);

  /// Whether the glob names \p Path itself: as a path from the current folder,
  /// or as a run of the names that \p Path has below \p Top.
  bool names(llvm::StringRef Path, llvm::StringRef Top) const;

  llvm::StringRef text() const { return Text; }

private:
  llvm::StringRef Text;
  std::optional<llvm::GlobPattern> Anywhere;
  /// The real path of the glob's part before any wildcard; empty for none.
  std::string Start;
  /// What follows that part, if anything does.
  std::optional<llvm::GlobPattern> Rest;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_EXCLUSION_H
