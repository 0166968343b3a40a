// Moves launches from the default stream to PyTorch's current one.

#ifndef THRUST_TIDY_LIB_FIX_ORDER_CURRENTSTREAM_H
#define THRUST_TIDY_LIB_FIX_ORDER_CURRENTSTREAM_H

#include "lib/analysis/rules/Reports.h"
#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

Repair repairTensorStream(EditContext &Context,
                          const rules::TensorOffStream &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_ORDER_CURRENTSTREAM_H
