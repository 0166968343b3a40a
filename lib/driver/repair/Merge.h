// Makes one finding of those that several units report for one bug.

#ifndef THRUST_TIDY_LIB_DRIVER_REPAIR_MERGE_H
#define THRUST_TIDY_LIB_DRIVER_REPAIR_MERGE_H

#include "lib/driver/parse/Result.h"
#include "llvm/ADT/ArrayRef.h"
#include <set>

namespace thrust_tidy {

/// The findings of all units, each bug once, sorted by place.
std::vector<Finding> mergeFindings(llvm::ArrayRef<UnitResult> Results);

/// Makes \p Into do the work of \p Other too, or refuses it.
void combine(Repair &Into, const Repair &Other);

void refuse(Repair &Fix, const std::string &Reason);

/// The files that a finding points at, edits or accounts for.
std::set<std::string> filesOf(const Finding &Found);

bool sharesFile(const Finding &A, const Finding &B);

/// Makes \p Next a note of \p First if both blame one argument for two uses,
/// and neither has edits of its own.
bool absorb(Finding &First, const Finding &Next);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_REPAIR_MERGE_H
