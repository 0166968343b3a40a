// Sums up how much of the memory in a run the analysis knows.

#ifndef THRUST_TIDY_LIB_DRIVER_KNOWNSHARE_H
#define THRUST_TIDY_LIB_DRIVER_KNOWNSHARE_H

#include "lib/driver/parse/Result.h"
#include "lib/report/Report.h"

namespace thrust_tidy {

KnownShare knownShareOf(llvm::ArrayRef<UnitResult> Results);

/// Prints a note, if any kernel has more steps than are followed.
void noteCappedWork(llvm::ArrayRef<UnitResult> Results);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_KNOWNSHARE_H
