// Which checks run on a file, and with which options.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_CONFIG_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_CONFIG_H

#include "clang-tidy/ClangTidyOptions.h"
#include "lib/driver/project/CheckList.h"

namespace thrust_tidy {

/// The options for the files in \p Folder: the defaults, then its .clang-tidy
/// or the \p Given text, then \p Globs. \c Checks lists the enabled checks by
/// name.
llvm::Expected<clang::tidy::ClangTidyOptions>
configFor(llvm::StringRef Folder, llvm::StringRef Globs, llvm::StringRef Given,
          Doubts *Noted = nullptr);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_CONFIG_H
