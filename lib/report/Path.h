// A finding's warning and notes in the order in which the program comes to
// them. Every format that tells the way takes it from here.

#ifndef THRUST_TIDY_LIB_REPORT_PATH_H
#define THRUST_TIDY_LIB_REPORT_PATH_H

#include "lib/report/Finding.h"
#include <array>
#include <optional>

namespace thrust_tidy {

struct PathStep {
  /// The warning or a note of the finding.
  const Message *Place;
  /// What happens there. It may be empty on the warning's own step.
  std::string Text;
  bool IsWarning = false;
  /// Which side of a conflict takes this step; none if both depend on it.
  std::optional<unsigned> Lane;
};

struct FindingPath {
  std::vector<PathStep> Steps;
  /// For a race or a missing wait: the two threads or streams. Else empty.
  std::array<std::string, 2> Lanes;
  /// What is missing between them.
  std::string Gap;

  bool hasLanes() const { return !Gap.empty(); }
};

/// The result points into \p Found.
FindingPath pathOf(const Finding &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_PATH_H
