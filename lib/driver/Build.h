// What is fixed when the linter is built or installed.

#ifndef THRUST_TIDY_LIB_DRIVER_BUILD_H
#define THRUST_TIDY_LIB_DRIVER_BUILD_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace thrust_tidy {

llvm::StringRef toolVersion();
/// The folder that holds this program's bin/.
llvm::StringRef installPrefix();
/// The folder with the clang and clang-tidy that match the linter.
llvm::StringRef llvmToolsFolder();
/// The folder with Clang's own headers.
llvm::StringRef resourceFolder();
/// The text of parse/nvcc_dialect.cuh.
llvm::StringRef dialectHeader();
/// The manual's page on \p Check; empty if there is none.
llvm::StringRef checkPage(llvm::StringRef Check);
/// The URL or the folder at which readers find the manual's files.
std::string manualAddress();

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_BUILD_H
