// Source text as tokens, for the code that Clang has dropped or skipped and for
// what the AST does not keep. Nothing else runs a lexer.

#ifndef THRUST_TIDY_LIB_SOURCE_LEXING_H
#define THRUST_TIDY_LIB_SOURCE_LEXING_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace thrust_tidy {

/// A token as written. Keywords are raw identifiers.
struct Word {
  /// Invalid in a text that has no source manager.
  clang::SourceLocation Loc;
  llvm::StringRef Text;
  clang::tok::TokenKind Kind;
  bool StartsLine;
  bool InDirective;

  clang::SourceLocation end() const {
    return Loc.getLocWithOffset(Text.size());
  }
  template <typename... Kinds> bool is(Kinds... Wanted) const {
    return ((Kind == Wanted) || ...);
  }
};

/// The words of \p Text, which must be followed by a null character.
std::vector<Word> lexWords(llvm::StringRef Text);
/// The words of \p File that begin from the offset \p Begin to before \p End.
std::vector<Word> lexWords(clang::FileID File, const clang::ASTContext &AST,
                           unsigned Begin = 0, unsigned End = ~0U);
/// The comments and directives that \p Text begins with.
llvm::StringRef openingDirectives(llvm::StringRef Text);
/// The word after the one that is spelled at \p Loc.
std::optional<Word> wordAfter(clang::SourceLocation Loc,
                              const clang::ASTContext &AST);
/// The length of the word that is spelled at \p Loc.
unsigned lengthOfWord(clang::SourceLocation Loc, const clang::ASTContext &AST);

/// The characters of the tokens \p Range in their file. Invalid if the range is
/// only a part of what a macro expands to.
clang::CharSourceRange charactersOf(clang::SourceRange Range,
                                    const clang::ASTContext &AST);
/// The characters of \p Range, and of the whole macros that it begins and ends
/// in.
clang::CharSourceRange expandedCharactersOf(clang::SourceRange Range,
                                            const clang::ASTContext &AST);
/// Empty if \p Range is invalid.
llvm::StringRef textOf(clang::CharSourceRange Range,
                       const clang::ASTContext &AST);
inline llvm::StringRef textOf(clang::SourceRange Range,
                              const clang::ASTContext &AST) {
  return textOf(charactersOf(Range, AST), AST);
}

/// 1 for an opening bracket, -1 for a closing one, else 0.
int nesting(const Word &W);
/// The index of the bracket that closes the one at \p Open.
std::optional<size_t> closingBracket(llvm::ArrayRef<Word> Words, size_t Open);
/// Splits \p Words at the commas that are outside brackets.
std::vector<llvm::ArrayRef<Word>> splitAtCommas(llvm::ArrayRef<Word> Words);
/// The characters from the first of \p Words to the last.
clang::CharSourceRange rangeOf(llvm::ArrayRef<Word> Words);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_LEXING_H
