// Repairs a missing wait, and a race between streams.

#ifndef THRUST_TIDY_LIB_FIX_ORDER_WAITS_H
#define THRUST_TIDY_LIB_FIX_ORDER_WAITS_H

#include "lib/analysis/rules/Reports.h"
#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// The stream that \p Work names, as a launch, in its policy or as an argument;
/// null if it names none.
const clang::Expr *streamArgumentOf(const clang::Expr *Work);

Repair repairConflict(EditContext &Context, const rules::StreamConflict &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_ORDER_WAITS_H
