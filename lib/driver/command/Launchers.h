// Finds the compiler in a command line that starts with wrappers.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_LAUNCHERS_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_LAUNCHERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <cstdint>
#include <string>

namespace thrust_tidy {

enum class CompilerKind : std::uint8_t {
  /// GCC, Clang or another with their options.
  Host,
  Nvcc,
  /// Kokkos's script, which has nvcc compile C++ sources as CUDA.
  NvccWrapper,
};

struct CompilerCall {
  /// Empty if the line names none.
  std::string Compiler;
  CompilerKind Kind = CompilerKind::Host;
  llvm::ArrayRef<std::string> Flags;
  /// The variables that the line sets or unsets.
  llvm::StringMap<std::string> Variables;

  /// The value that the compiler sees, from the line or the environment.
  std::string variable(llvm::StringRef Name) const;
};

CompilerCall findCompiler(llvm::ArrayRef<std::string> Line);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_LAUNCHERS_H
