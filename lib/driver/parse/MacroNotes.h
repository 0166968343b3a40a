// An error in a library seldom shows that a macro of the user's has caused it.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_MACRONOTES_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_MACRONOTES_H

#include "lib/report/Finding.h"
#include "clang/Lex/Preprocessor.h"
#include <vector>

namespace thrust_tidy {

/// The definitions of the macros that may have caused an error at \p Loc: those
/// that it comes from, and those that changed its line.
std::vector<Message> macroNotes(const clang::Preprocessor &PP,
                                clang::SourceLocation Loc);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_MACRONOTES_H
