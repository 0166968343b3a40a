// Fills the cache with a part of a project, for a later run to report on.

#ifndef THRUST_TIDY_LIB_DRIVER_LINK_SHARD_H
#define THRUST_TIDY_LIB_DRIVER_LINK_SHARD_H

#include "lib/driver/Settings.h"
#include "llvm/Support/Error.h"

namespace thrust_tidy {

llvm::Error fillShard(const Settings &Asked);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LINK_SHARD_H
