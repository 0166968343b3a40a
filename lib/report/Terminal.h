// The report on a terminal: each finding's way through the source, and its fix.

#ifndef THRUST_TIDY_LIB_REPORT_TERMINAL_H
#define THRUST_TIDY_LIB_REPORT_TERMINAL_H

#include "lib/report/Report.h"

namespace thrust_tidy {

void printTerminal(llvm::raw_ostream &OS, const Report &Whole);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_TERMINAL_H
