// Which checks run on a file, and with which options.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_CONFIG_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_CONFIG_H

#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace thrust_tidy {

clang::tidy::ClangTidyCheckFactories checkFactories();

/// The names of all checks, sorted.
std::vector<std::string> checkNames();

/// Whether \p Globs say anything about our checks beyond the usual "-*". It is
/// an error if one of them is meant for ours and matches none.
llvm::Expected<bool> namesOurChecks(llvm::StringRef Globs,
                                    const llvm::Twine &Origin);

/// The options for the files in \p Folder: the defaults, then its .clang-tidy
/// or the \p Given text, then \p Globs. \c Checks lists the enabled checks by
/// name.
llvm::Expected<clang::tidy::ClangTidyOptions>
configFor(llvm::StringRef Folder, llvm::StringRef Globs, llvm::StringRef Given);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_CONFIG_H
