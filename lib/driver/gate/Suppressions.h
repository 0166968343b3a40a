// Finds the comments that silence one of our checks where it has nothing to
// say.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_SUPPRESSIONS_H
#define THRUST_TIDY_LIB_DRIVER_GATE_SUPPRESSIONS_H

#include "lib/driver/gate/Coverage.h"

namespace thrust_tidy {

/// Stands in these findings where others have the name of a check.
inline constexpr llvm::StringLiteral UnusedNoLint = "unused-nolint";
llvm::StringRef unusedNoLintPage();

/// One finding for each glob of a comment. Its \c Identity is the directive.
std::vector<Finding> unusedSuppressions(llvm::ArrayRef<UnitResult> Results,
                                        Coverage &Covered);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_SUPPRESSIONS_H
