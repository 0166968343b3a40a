// Rounds a number of blocks up, with the buffers that it sizes.

#ifndef THRUST_TIDY_LIB_FIX_SIZE_GRIDREPAIR_H
#define THRUST_TIDY_LIB_FIX_SIZE_GRIDREPAIR_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

Repair repairGrid(EditContext &Context, const rules::TruncatedGrid &Found,
                  const clang::BinaryOperator &Division);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_SIZE_GRIDREPAIR_H
