// What the user's files include, and where another #include belongs.

#ifndef THRUST_TIDY_LIB_FIX_INCLUDES_H
#define THRUST_TIDY_LIB_FIX_INCLUDES_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// Whether the file of \p Use includes \p Header before it, itself or through
/// the user's own headers. What a library includes does not count.
bool isIncluded(EditContext &Context, llvm::StringRef Header,
                clang::SourceLocation Use);

/// The start of the line after the opening directives that hold at \p Use.
clang::SourceLocation includePoint(EditContext &Context,
                                   clang::SourceLocation Use);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_INCLUDES_H
