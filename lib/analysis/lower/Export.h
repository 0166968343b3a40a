// Turns a translation unit into a module, for the analysis of a whole program.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_EXPORT_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_EXPORT_H

#include "lib/analysis/UserCode.h"
#include "lib/analysis/link/Module.h"
#include "lib/analysis/lower/Unit.h"

namespace thrust_tidy {

/// Lowers what other units may use of \p Whole. \p Entries are the functions
/// that are solved even if nothing calls them.
link::Module exportModule(flow::Unit &Whole, const UserCode &Code,
                          const llvm::DenseSet<flow::FunctionId> &Entries);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_EXPORT_H
