// Some headers are included only for the function bodies of a library. With
// those skipped, they are a fifth of a Thrust file's parse and serve nothing.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_BODYHEADERS_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_BODYHEADERS_H

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include <memory>

namespace thrust_tidy {

/// Makes \p PP pass over them where that library includes them, and set \p
/// Skipped if it does. Any other include of them is read as usual.
std::unique_ptr<clang::PPCallbacks> skipBodyHeaders(clang::Preprocessor &PP,
                                                    bool &Skipped);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_BODYHEADERS_H
