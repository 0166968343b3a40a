// The warnings of the checks that find two accesses in no order.

#ifndef THRUST_TIDY_CHECKS_CONFLICTS_H
#define THRUST_TIDY_CHECKS_CONFLICTS_H

#include "checks/Witnesses.h"
#include "lib/fix/EditContext.h"

namespace thrust_tidy {

Warning describe(const rules::Race &Found, const Analysis &Flow,
                 EditContext &Edits);
Warning describe(const rules::StreamConflict &Found, const Analysis &Flow,
                 EditContext &Edits);

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_CONFLICTS_H
