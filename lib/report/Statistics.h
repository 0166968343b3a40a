// The findings counted by check, and what to do about them.

#ifndef THRUST_TIDY_LIB_REPORT_STATISTICS_H
#define THRUST_TIDY_LIB_REPORT_STATISTICS_H

#include "lib/report/Report.h"

namespace thrust_tidy {

/// Prints nothing if no finding remains.
void printStatistics(llvm::raw_ostream &OS, const Report &Whole);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_STATISTICS_H
