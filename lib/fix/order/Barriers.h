// Repairs races between the threads of a kernel.

#ifndef THRUST_TIDY_LIB_FIX_ORDER_BARRIERS_H
#define THRUST_TIDY_LIB_FIX_ORDER_BARRIERS_H

#include "lib/analysis/rules/Reports.h"
#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

Repair repairRace(EditContext &Context, const rules::Race &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_ORDER_BARRIERS_H
