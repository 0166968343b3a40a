// A run of tokens with its surroundings. Repairs read the uses of a container
// from the text, because Clang drops most statements that use one on the GPU.

#ifndef THRUST_TIDY_LIB_FIX_TOKENRUN_H
#define THRUST_TIDY_LIB_FIX_TOKENRUN_H

#include "lib/fix/UserFiles.h"

namespace thrust_tidy {

class TokenRun {
public:
  /// \p Words are some of a file's words, and not none.
  TokenRun(UserFiles &Files, llvm::ArrayRef<Word> Words);
  /// The word at the file location \p Loc.
  TokenRun(UserFiles &Files, clang::SourceLocation Loc)
      : TokenRun(Files, Files.wordsFrom(Loc).take_front()) {}

  llvm::ArrayRef<Word> words() const { return File.slice(Begin, End - Begin); }
  clang::CharSourceRange range() const { return rangeOf(words()); }
  clang::SourceLocation location() const { return File[Begin].Loc; }
  llvm::StringRef text() const;

  /// The \p N-th word before or after the run; empty outside the file.
  llvm::StringRef before(size_t N = 1) const;
  llvm::StringRef after(size_t N = 1) const;
  /// Whether the next words are those of \p Words, which spaces separate.
  bool precedes(llvm::StringRef Words) const;

  TokenRun grown(size_t Left, size_t Right) const;
  /// The \p Count words that follow.
  TokenRun next(size_t Count = 1) const;
  /// With the brackets that follow, and their contents.
  TokenRun withBrackets() const;
  /// With the parentheses around it that only group.
  TokenRun withParentheses() const;
  /// The innermost brackets around it, with their contents.
  std::optional<TokenRun> enclosingBrackets() const;
  /// From the last semicolon or brace to the next, without them.
  TokenRun statement() const;

  /// Whether the word before is \p Operator and has no left operand.
  bool followsUnary(llvm::StringRef Operator) const;
  /// Whether it is the target of an assignment, `++` or `--`.
  bool isAssigned() const;

private:
  llvm::ArrayRef<Word> File;
  size_t Begin, End;
};

/// Whether \p Text is an assignment operator, `++` or `--`.
bool isAssignment(llvm::StringRef Text);

/// The call of which a run is one whole argument.
struct CallAround {
  /// The last word of the function's name.
  TokenRun Callee;
  unsigned Index;
  unsigned Arguments;
};
std::optional<CallAround> callAround(UserFiles &Files,
                                     const TokenRun &Argument);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_TOKENRUN_H
