// Prints what the analysis knows, for --dump and --why.

#ifndef THRUST_TIDY_LIB_DRIVER_INSPECTION_H
#define THRUST_TIDY_LIB_DRIVER_INSPECTION_H

#include "lib/driver/link/CrossFile.h"

namespace thrust_tidy {

llvm::Error inspect(const Settings &Asked, CrossFile &Programs);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_INSPECTION_H
