// Tells whether a source begins with the includes of a preamble, and with
// nothing else that they could see.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLEWATCH_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLEWATCH_H

#include "lib/driver/library/Preamble.h"
#include "lib/driver/library/Visibility.h"
#include "lib/source/PrecompiledCode.h"
#include "clang/Frontend/CompilerInstance.h"

namespace thrust_tidy {

/// Objects in \p Fit if it does not, and passes over those includes. \p Shared
/// follows the header that the preamble rests on, or is null. At the end of the
/// parse, \p Out has the user's code that is in the preamble.
std::unique_ptr<clang::ASTConsumer>
watchPreamble(clang::CompilerInstance &Compiler, const PreambleContents &Held,
              Visibility *Shared, Verdict &Fit, PrecompiledCode &Out);

/// Whether \p D is from the last precompiled header of \p Compiler.
bool isInLastHeader(const clang::Decl &D, clang::CompilerInstance &Compiler);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLEWATCH_H
