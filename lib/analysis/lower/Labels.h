// Describes nodes without their AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_LABELS_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_LABELS_H

#include "lib/analysis/Label.h"
#include "lib/analysis/lower/UnitProgram.h"

namespace thrust_tidy {

/// "'thrust::sort'", "'cudaFree'", "'Buffer::data'", "a lambda".
std::string quoted(const clang::NamedDecl *D);

Label labelOf(const lower::Node &N);
clang::SourceLocation locationOf(const lower::Node &N);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_LABELS_H
