// The files that differ from a commit, and the units that they can affect.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_CHANGES_H
#define THRUST_TIDY_LIB_DRIVER_GATE_CHANGES_H

#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

class ChangeSet {
public:
  /// What was committed, edited or added in the repository around \p Folder
  /// since its branch left \p Ref.
  static llvm::Expected<ChangeSet> since(llvm::StringRef Ref,
                                         llvm::StringRef Folder);

  /// A changed file that can affect every unit, such as one of the build's or
  /// one from which the run has read settings; else empty.
  std::string affectingAll(const Project &Own) const;

  /// \p Reached is what \p Subject includes.
  bool affects(const Unit &Subject, const Closure &Reached) const;

private:
  std::string Repository;
  /// Real paths, also of deleted files. A submodule is one path.
  std::set<std::string> Paths;
  /// The names of the deleted files, which no scan can reach.
  llvm::StringSet<> Deleted;
  /// The folders whose .clang-tidy changed, and the submodules that did.
  std::vector<std::string> Folders;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_CHANGES_H
