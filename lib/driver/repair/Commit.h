// Writes changed files, all or none.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_COMMIT_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_COMMIT_H

#include "lib/driver/Files.h"

namespace thrust_tidy {

/// Why \p File cannot be replaced, to follow "it is"; empty if it can.
std::string obstacleToWriting(const std::string &File);

/// Gives each file its contents in \p Changes, if all still are as in
/// \p Originals; one that is not in there must not exist yet.
llvm::Error commit(const Overlay &Originals, const Overlay &Changes);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_COMMIT_H
