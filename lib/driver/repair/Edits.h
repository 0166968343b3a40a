// Merges the edits of several repairs and applies them to text.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_EDITS_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_EDITS_H

#include "lib/driver/Files.h"
#include "lib/fix/Repair.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace thrust_tidy {

/// The edits of \p More that \p Edits lacks. An edit that one list repeats,
/// such as a closing bracket, counts as often as it stands there.
std::vector<Edit> missingEdits(llvm::ArrayRef<Edit> Edits,
                               llvm::ArrayRef<Edit> More);

/// Adds the missing edits of \p More, or none if one overlaps another.
bool mergeEdits(std::vector<Edit> &Edits, llvm::ArrayRef<Edit> More);

/// Makes merged edits in \p Files. Insertions at one place keep their order and
/// precede a replacement there. Each edit must lie inside its file.
void applyEdits(llvm::ArrayRef<Edit> Edits, Overlay &Files);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_EDITS_H
