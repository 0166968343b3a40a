// Asks git about a repository.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_GIT_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace thrust_tidy {

/// What git prints when run in \p Folder. If it fails, the error is its first
/// complaint.
llvm::Expected<std::string> git(llvm::StringRef Folder,
                                llvm::ArrayRef<llvm::StringRef> Words);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_GIT_H
