// Completes the command of a file that no database knows.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_INFERENCE_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_INFERENCE_H

#include "lib/driver/project/IncludeScan.h"
#include "lib/driver/project/Project.h"

namespace thrust_tidy {

/// The language of a file that comes with no command. Projects compile some
/// .cpp files as CUDA.
Language inferLanguage(const std::string &File);

/// Adds the folders, of the project or of well-known libraries, that hold the
/// headers which \p Cmd includes and does not find.
void inferFolders(Command &Cmd, const Project &Own, IncludeScanner &Scanner);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_INFERENCE_H
