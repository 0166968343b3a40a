// nvcc accepts `kernel << <grid, block >> > (...)`, and Clang does not.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_CHEVRONS_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_CHEVRONS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace thrust_tidy {

/// \p Source with the chevrons of each launch drawn together, if any are apart.
/// Every other token keeps its offset and line. A null must follow \p Source.
std::optional<std::string> joinChevrons(llvm::StringRef Source);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_CHEVRONS_H
