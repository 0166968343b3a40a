// Searches the project for uses of a declaration that a fix would leave behind.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_PROJECTSEARCH_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_PROJECTSEARCH_H

#include "lib/driver/project/Plan.h"
#include "lib/fix/Repair.h"

namespace thrust_tidy {

/// A file that may use the declaration which \p Change alters, at a place that
/// no unit has accounted for. Empty if there is none.
std::string findUnaccounted(const SharedChange &Change, Plan &Planned,
                            const Overlay &Changes);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_PROJECTSEARCH_H
