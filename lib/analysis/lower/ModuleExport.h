// Turns a translation unit into a module, for the analysis of a whole program.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_MODULEEXPORT_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_MODULEEXPORT_H

#include "lib/analysis/link/Module.h"
#include "lib/analysis/lower/UnitProgram.h"
#include "lib/source/UserCode.h"

namespace thrust_tidy::lower {

/// Lowers what other units may use of \p Whole.
link::Module exportModule(UnitProgram &Whole);

/// Where \p N is, and what it says.
link::Excerpt excerptOf(const Node &N, const clang::ASTContext &AST);

} // namespace thrust_tidy::lower

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_MODULEEXPORT_H
