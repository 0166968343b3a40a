// Finds the CUDA toolkit's headers, without running any of its programs.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_TOOLKIT_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_TOOLKIT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"
#include <optional>
#include <string>
#include <vector>

namespace thrust_tidy {

struct Toolkit {
  std::string Root;
  /// The folder with cuda_runtime.h, then CCCL's if it has its own. Empty if
  /// no toolkit was found.
  std::vector<std::string> Includes;
  llvm::VersionTuple Version;
  /// The macros of math_constants.h.
  std::vector<std::string> MathConstants;
};

std::optional<Toolkit> toolkitAt(llvm::StringRef Root);

/// The toolkit that the nvcc at \p Path belongs to, or the nvcc that it wraps.
std::optional<Toolkit> toolkitOfCompiler(llvm::StringRef Path);

/// The toolkit at \p Root, or if that is empty the one that the environment,
/// the PATH or a usual place gives.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef Root);

/// The version of the Thrust in \p Includes, if there is one.
std::optional<llvm::VersionTuple> thrustVersion(const Toolkit &Kit);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_TOOLKIT_H
