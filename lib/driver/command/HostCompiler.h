// Finds the headers of the host compiler, without running it.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_HOSTCOMPILER_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_HOSTCOMPILER_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace thrust_tidy {

/// The flags that make Clang use the C++ library and the private headers, such
/// as omp.h, of \p Compiler: a GCC, its folder, or empty for the default one.
std::vector<std::string> hostCompilerArguments(llvm::StringRef Compiler);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_HOSTCOMPILER_H
