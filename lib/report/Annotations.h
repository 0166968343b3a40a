// The reports that GitHub and GitLab show beside the code of a change.

#ifndef THRUST_TIDY_LIB_REPORT_ANNOTATIONS_H
#define THRUST_TIDY_LIB_REPORT_ANNOTATIONS_H

#include "lib/report/Report.h"

namespace thrust_tidy {

/// Workflow commands, one a line.
void printGitHub(llvm::raw_ostream &OS, const Report &Whole);
/// A Code Quality report.
void printGitLab(llvm::raw_ostream &OS, const Report &Whole);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_ANNOTATIONS_H
