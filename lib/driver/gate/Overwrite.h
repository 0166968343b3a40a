// Keeps what a run writes from replacing what it reads.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_OVERWRITE_H
#define THRUST_TIDY_LIB_DRIVER_GATE_OVERWRITE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace thrust_tidy {

/// Fails if \p Path, the value of \p Option, is named like a source or a
/// configuration, or is a file of settings or one of \p Inputs by any name.
llvm::Error refuseToOverwrite(llvm::StringRef Option, llvm::StringRef Path,
                              llvm::ArrayRef<std::string> Inputs);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_OVERWRITE_H
