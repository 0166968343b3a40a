// Tells whether changed files compile no worse than they did, and have lost the
// findings that the changes repair without gaining any.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_VERIFIER_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_VERIFIER_H

#include "lib/driver/Runner.h"

namespace thrust_tidy {

bool readsAny(const UnitResult &Result, const std::set<std::string> &Files);

class Verifier {
public:
  /// \p Results say which files each of \p Units reads.
  Verifier(Runner &Run, llvm::ArrayRef<Unit> Units,
           llvm::ArrayRef<UnitResult> Results)
      : Run(Run), Units(Units), Results(Results) {}

  /// The units, of those that read one of \p Edited, to which \p Changes add an
  /// error or a finding, or in which they leave one of \p Repaired. Each has
  /// the reason to refuse them. \p Repaired were found with the changes \p
  /// Earlier, and \p Made are the edits since.
  std::map<size_t, std::string> harmed(const Overlay &Changes,
                                       const std::set<std::string> &Edited,
                                       const Overlay &Earlier,
                                       llvm::ArrayRef<const Finding *> Repaired,
                                       llvm::ArrayRef<Edit> Made);

private:
  /// A unit with the text of its changed files.
  using State = std::pair<size_t, Overlay>;

  State stateOf(size_t Index, const Overlay &Changes) const;
  std::vector<UnitResult> compile(llvm::ArrayRef<size_t> Indices,
                                  const Overlay &Changes,
                                  llvm::ArrayRef<Edit> Made);
  /// Runs every check, whichever the user has enabled.
  void check(llvm::ArrayRef<size_t> Indices, const Overlay &Changes);
  std::map<size_t, std::string> broken(const Overlay &Changes,
                                       const std::set<std::string> &Edited,
                                       llvm::ArrayRef<Edit> Made);

  Runner &Run;
  llvm::ArrayRef<Unit> Units;
  llvm::ArrayRef<UnitResult> Results;
  std::map<std::pair<State, std::vector<uint64_t>>, UnitResult> Compiled;
  std::map<State, UnitResult> Checked;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_VERIFIER_H
