// Whether anybody sees the string that a macro makes of its argument.

#ifndef THRUST_TIDY_LIB_FIX_STRINGIFIED_H
#define THRUST_TIDY_LIB_FIX_STRINGIFIED_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// Whether the macro around \p Code uses the text of its argument only to
/// report a failure, as `checkCudaErrors` does.
bool isShownOnlyOnFailure(EditContext &Context, clang::SourceLocation Code);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_STRINGIFIED_H
