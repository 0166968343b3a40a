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
  /// Earlier.
  std::map<size_t, std::string>
  harmed(const Overlay &Changes, const std::set<std::string> &Edited,
         const Overlay &Earlier, llvm::ArrayRef<const Finding *> Repaired);

private:
  /// A unit with the text of its changed files.
  using State = std::pair<size_t, Overlay>;

  State stateOf(size_t Index, const Overlay &Changes) const;
  void compile(llvm::ArrayRef<size_t> Indices, const Overlay &Changes);
  /// Runs every check, whichever the user has enabled.
  void check(llvm::ArrayRef<size_t> Indices, const Overlay &Changes);
  std::map<size_t, std::string> broken(const Overlay &Changes,
                                       const std::set<std::string> &Edited);

  Runner &Run;
  llvm::ArrayRef<Unit> Units;
  llvm::ArrayRef<UnitResult> Results;
  std::map<State, UnitResult> Compiled, Checked;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_VERIFIER_H
