// Precompiles a preamble.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLEBUILDER_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLEBUILDER_H

#include "lib/driver/library/Header.h"
#include "lib/driver/library/Preamble.h"

namespace thrust_tidy {

/// Stores under \p Key the preamble of \p Source, or why there is none. It
/// rests on \p Shared unless that is null.
void buildPreamble(const CacheStore &Entries, llvm::StringRef Key,
                   const Command &Cmd, Side Parsed, Bodies Kept,
                   llvm::StringRef Source, const Header *Shared);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLEBUILDER_H
