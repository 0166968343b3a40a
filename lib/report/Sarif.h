// The report for code scanning services and viewers: SARIF 2.1.0.

#ifndef THRUST_TIDY_LIB_REPORT_SARIF_H
#define THRUST_TIDY_LIB_REPORT_SARIF_H

#include "lib/report/Report.h"

namespace thrust_tidy {

void printSarif(llvm::raw_ostream &OS, const Report &Whole);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_SARIF_H
