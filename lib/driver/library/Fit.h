// Tells whether a file means the same with a precompiled header as without it.
//
// The header comes before all of the file, and a shared one holds more than the
// file includes. So the file must use nothing that it has not included yet, and
// must do nothing before an include that the included headers would have seen.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_FIT_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_FIT_H

#include "lib/driver/library/Header.h"
#include "lib/driver/library/Verdict.h"
#include "lib/driver/parse/Analyse.h"

namespace thrust_tidy {

/// Runs the checks on one side after \p Libraries. The pass counts only if \p
/// Fit has no conflict.
Pass checkWithHeader(const Unit &Subject, Side Parsed, const Overlay &Changes,
                     const Header &Libraries, Verdict &Fit);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_FIT_H
