// Finds the definition of each name that a unit needs, and the units that are
// tied together by them.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_GROUPS_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_GROUPS_H

#include "lib/analysis/link/Module.h"
#include "llvm/ADT/ArrayRef.h"

namespace thrust_tidy::link {

/// One or more programs with the libraries that they share.
struct Group {
  struct Binding {
    std::string Name;
    /// An index of \c Members.
    unsigned Provider = 0;

    auto members() { return std::tie(Name, Provider); }
  };
  struct Member {
    unsigned Unit = 0;
    std::vector<Binding> Bindings;
  };
  std::vector<Member> Members;
  /// Whether the members are all the code that can use their declarations.
  bool IsClosed = false;
};

/// The groups of two or more of \p Units. With \p IsComplete there is no other
/// unit in the project, so what none defines comes from a foreign library. \p
/// Targets says for each unit what it is built into, if that is known.
std::vector<Group> groupsOf(llvm::ArrayRef<const Interface *> Units,
                            llvm::ArrayRef<llvm::StringRef> Targets,
                            bool IsComplete);

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_GROUPS_H
