// Adds to each unit's result what only the whole program shows.

#ifndef THRUST_TIDY_LIB_DRIVER_LINK_CROSSFILE_H
#define THRUST_TIDY_LIB_DRIVER_LINK_CROSSFILE_H

#include "lib/analysis/link/Join.h"
#include "lib/analysis/link/LinkedProgram.h"
#include "lib/driver/Runner.h"

namespace thrust_tidy {

class CrossFile {
public:
  CrossFile(const Settings &Asked, Runner &Run, std::vector<Unit> &Units,
            std::vector<UnitResult> &Results)
      : Asked(Asked), Run(Run), Units(Units), Results(Results) {}

  /// Whether other units can matter to those analysed so far.
  bool isNeeded() const;

  /// Joins the units with the rest of their project. Those of \p Spare that
  /// have findings across files join the units. So do \p Unasked ones whose
  /// findings blame a call in the units, and their files are returned. With
  /// \p IsComplete the project has no further unit.
  std::vector<std::string> start(std::vector<Unit> Spare,
                                 std::vector<Unit> Unasked, bool IsComplete);
  /// Joins again, after the units that read \p Changes have been checked.
  void update(const Overlay &Changes);

  /// Visits each program that has one of the units, with the unit of each of
  /// its modules, which is null for the others.
  void forEachProgram(llvm::function_ref<void(link::LinkedProgram &,
                                              llvm::ArrayRef<const Unit *>)>
                          Visit);

private:
  /// The results of the units, then those of the others.
  std::vector<UnitResult *> allResults();
  /// The groups that have one of the units.
  std::vector<link::Group> groups();
  /// What each of all the results gets from the rest.
  std::vector<link::Share> shares();
  void recheck(llvm::ArrayRef<link::Share> Shares, const Overlay &Changes);

  const Settings &Asked;
  Runner &Run;
  std::vector<Unit> &Units;
  std::vector<UnitResult> &Results;
  std::vector<Unit> Others;
  std::vector<UnitResult> OtherResults;
  bool IsComplete = false;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LINK_CROSSFILE_H
