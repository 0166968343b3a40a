// Reads a shell script that stands in for nvcc, without running it.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_WRAPPER_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_WRAPPER_H

#include <string>
#include <vector>

namespace thrust_tidy {

/// \p Program and, while the last is a script that runs an nvcc, that nvcc.
std::vector<std::string> followWrappers(const std::string &Program);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_WRAPPER_H
