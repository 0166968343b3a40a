// How large a count or an index can be.

#ifndef THRUST_TIDY_LIB_ANALYSIS_KERNEL_UPPERBOUNDS_H
#define THRUST_TIDY_LIB_ANALYSIS_KERNEL_UPPERBOUNDS_H

#include "lib/analysis/kernel/Launch.h"
#include <optional>

namespace thrust_tidy::kernel {

/// By its constants, the tests on the way to \p Block and the launch, for a \p
/// Number of which no part is negative.
std::optional<int64_t> upperBound(TermId Number, Context At, unsigned Block,
                                  Inspector &Program);

} // namespace thrust_tidy::kernel

#endif // THRUST_TIDY_LIB_ANALYSIS_KERNEL_UPPERBOUNDS_H
