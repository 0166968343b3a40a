// Formats the lines that fixes have touched.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_FORMAT_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_FORMAT_H

#include "lib/driver/Files.h"
#include "lib/fix/Repair.h"

namespace thrust_tidy {

/// Formats what the merged \p Edits have left in \p Files, in each file by the
/// `.clang-format` that applies to it. A file with none stays as it is. So does
/// one whose style cannot be read, and the reason goes into \p Problems.
void formatEdits(llvm::ArrayRef<Edit> Edits, Overlay &Files,
                 std::set<std::string> &Problems);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_FORMAT_H
