// The report for scripts. docs/ci.md describes its fields.

#ifndef THRUST_TIDY_LIB_REPORT_JSON_H
#define THRUST_TIDY_LIB_REPORT_JSON_H

#include "lib/report/Report.h"

namespace thrust_tidy {

void printJson(llvm::raw_ostream &OS, const Report &Whole);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_JSON_H
