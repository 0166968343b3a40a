// Some headers are included only for the function bodies of a library. With
// those skipped, they are a fifth of a Thrust file's parse and serve nothing.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_BODYHEADERS_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_BODYHEADERS_H

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include <memory>

namespace thrust_tidy {

/// What the skipped headers would have brought, as far as their text tells.
struct Withheld {
  bool Any = false;
  /// The macros that the parse has not met.
  std::vector<std::string> Macros;
  /// The real paths of the files that the parse has read for other reasons.
  std::vector<std::string> Files;
};

/// Makes \p PP pass over them where that library includes them, and fill \p Out
/// at the end. Any other include of them is read as usual.
std::unique_ptr<clang::PPCallbacks> skipBodyHeaders(clang::Preprocessor &PP,
                                                    Withheld &Out);

/// Passes over the file that \p PP has just entered.
void skipCurrentFile(clang::Preprocessor &PP);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_BODYHEADERS_H
