// Precompiles library headers.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_BUILDER_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_BUILDER_H

#include "lib/driver/Settings.h"
#include "lib/driver/library/Header.h"

namespace thrust_tidy {

/// Stores under \p Key a header with as many of \p Wanted.Includes as compile
/// together under \p Cmd. If they are in order, it ends before the first fault.
void buildHeader(const CacheStore &Entries, llvm::StringRef Key,
                 const Command &Cmd, Side Parsed, const Manifest &Wanted);

/// A build that fails costs only time. The files are then parsed without its
/// header, and tell what is wrong.
void noteFailedBuild(llvm::Error Failed, const Settings &Asked);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_BUILDER_H
