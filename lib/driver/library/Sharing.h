// Which headers files with different includes may share.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_SHARING_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_SHARING_H

#include "lib/driver/command/Command.h"

namespace thrust_tidy {

/// Whether \p Cmd finds <Name> in the C++ library, CCCL or the toolkit. These
/// are written to be included in any order. The headers of any other library
/// may change each other's meaning.
bool isSharable(const Command &Cmd, llvm::StringRef Name);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_SHARING_H
