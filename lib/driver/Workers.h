// Runs each task in a process of its own, so that a crash, a hang or a want of
// memory costs that task alone.

#ifndef THRUST_TIDY_LIB_DRIVER_WORKERS_H
#define THRUST_TIDY_LIB_DRIVER_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <cstddef>
#include <string>

namespace thrust_tidy {

struct Limits {
  /// Tasks at once; 0 for one on each core.
  unsigned Jobs = 0;
  /// For each task; 0 for no limit.
  unsigned Seconds = 0;
  unsigned Megabytes = 0;
};

/// Runs \p Task for each index below \p Count in a copy of this process, and
/// hands \p Done what it returned, or why it did not, as each ends.
void runTasks(
    size_t Count, const Limits &Bounds,
    llvm::function_ref<std::string(size_t)> Task,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_WORKERS_H
