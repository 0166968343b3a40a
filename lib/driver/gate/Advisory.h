// Which checks fail a run, by clang-tidy's WarningsAsErrors.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_ADVISORY_H
#define THRUST_TIDY_LIB_DRIVER_GATE_ADVISORY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"

namespace thrust_tidy {

/// The checks that do not, given the \p Configured globs and after them the
/// command line's.
llvm::StringSet<> advisoryChecks(llvm::StringRef Configured,
                                 llvm::StringRef Given);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_ADVISORY_H
