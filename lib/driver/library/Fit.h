// Tells whether a file means the same with a precompiled header as without it.
//
// The header comes before all of the file, and a shared one holds more than the
// file includes. So the file must use nothing that it has not included yet, and
// must do nothing before an include that the included headers would have seen.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_FIT_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_FIT_H

#include "lib/driver/library/Header.h"
#include "lib/driver/library/Preamble.h"
#include "lib/driver/parse/Analyse.h"

namespace thrust_tidy {

/// The precompiled headers of a parse. Either may be null.
struct Prefix {
  const Header *Libraries = nullptr;
  const Preamble *Leads = nullptr;
};

/// Lets \p Run parse one side after \p Start. The pass counts only if \p Fit
/// has no conflict.
Pass parseAfter(Prefix Start, const Unit &Subject, Side Parsed,
                const Overlay &Changes, Verdict &Fit, Parser Run);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_FIT_H
