// Adds to each unit's result what only the whole program shows.

#ifndef THRUST_TIDY_LIB_DRIVER_LINK_CROSSFILE_H
#define THRUST_TIDY_LIB_DRIVER_LINK_CROSSFILE_H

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
  /// have findings across files join the units; \p Unasked ones never do. With
  /// \p IsComplete the project has no further unit.
  void start(std::vector<Unit> Spare, std::vector<Unit> Unasked,
             bool IsComplete);
  /// Joins again, after the units that read \p Changes have been checked.
  void update(const Overlay &Changes);

private:
  /// What each of the units, then each of the others, gets from the rest.
  std::vector<std::string> imports();
  void recheck(llvm::ArrayRef<std::string> Imports, const Overlay &Changes);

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
