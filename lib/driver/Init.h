// Sets a project up for a gate: a configuration, a baseline and lines for CI.

#ifndef THRUST_TIDY_LIB_DRIVER_INIT_H
#define THRUST_TIDY_LIB_DRIVER_INIT_H

#include "lib/driver/Linter.h"

namespace thrust_tidy {

/// Replaces no file. \p Words are the user's other arguments, which the gate
/// must repeat.
llvm::Expected<ExitStatus> initialise(Settings Asked,
                                      llvm::ArrayRef<std::string> Words);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_INIT_H
