// A source as raw tokens, with no preprocessing.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_TOKENS_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_TOKENS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace thrust_tidy {

struct RawToken {
  clang::tok::TokenKind Kind;
  /// Points into the source.
  llvm::StringRef Text;
};

/// The tokens of \p Source, which must be followed by a null character.
std::vector<RawToken> rawTokens(llvm::StringRef Source);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_TOKENS_H
