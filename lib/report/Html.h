// The report for a browser: one file that needs no other.

#ifndef THRUST_TIDY_LIB_REPORT_HTML_H
#define THRUST_TIDY_LIB_REPORT_HTML_H

#include "lib/report/Report.h"

namespace thrust_tidy {

void printHtml(llvm::raw_ostream &OS, const Report &Whole);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_HTML_H
