// What a fix would do to the lines of its files, for a report to show.

#ifndef THRUST_TIDY_LIB_DRIVER_PREVIEW_H
#define THRUST_TIDY_LIB_DRIVER_PREVIEW_H

#include "lib/report/Finding.h"

namespace thrust_tidy {

/// Empty if the files are no longer those that \p Fix was made for.
std::vector<FileChange> previewOf(const Repair &Fix);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PREVIEW_H
