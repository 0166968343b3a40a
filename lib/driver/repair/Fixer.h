// Applies fixes in memory, and keeps those that pass the verifier.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_FIXER_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_FIXER_H

#include "lib/driver/link/CrossFile.h"
#include "lib/driver/repair/Review.h"
#include "lib/driver/repair/Verifier.h"

namespace thrust_tidy {

class Fixer {
public:
  /// \p Results follow the files as they change.
  Fixer(Plan &Planned, Runner &Run, CrossFile &Joined,
        llvm::ArrayRef<Unit> Units, std::vector<UnitResult> &Results,
        Safety Allowed)
      : Planned(Planned), Run(Run), Joined(Joined), Units(Units),
        Results(Results), Allowed(Allowed), Judge(Run, Units, Results) {}

  /// Fixes what \p Current offers, and then what that uncovers, and leaves in
  /// it the findings of the changed files. \p Narrow may drop fixes from each
  /// round's review.
  void fixAll(Review &Current, llvm::function_ref<void(Review &)> Narrow);

  /// The findings before any change, each with its fix or the reason for none.
  const std::vector<Finding> &initial() const { return Initial; }
  /// The findings that are gone, at the places they had.
  const std::vector<Finding> &fixed() const { return Fixed; }
  const Overlay &changes() const { return Changes; }
  /// The changed files as they were; new ones are not among them.
  const Overlay &originals() const { return Originals; }

private:
  using Groups = std::vector<const FixGroup *>;

  std::string load(const FixGroup &Group);
  Groups choose(Review &Current);
  Overlay changesWith(const Groups &Applied);
  void admit(const Groups &Tried, Groups &Admitted, Review &Current);
  void recheck(const std::set<std::string> &Edited);

  Plan &Planned;
  Runner &Run;
  CrossFile &Joined;
  llvm::ArrayRef<Unit> Units;
  std::vector<UnitResult> &Results;
  Safety Allowed;
  Verifier Judge;
  Overlay Originals;
  Overlay Changes;
  std::vector<Finding> Initial;
  std::vector<Finding> Fixed;
  std::set<std::string> StyleProblems;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_FIXER_H
