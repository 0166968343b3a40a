// What the names in the user's text refer to, and what the text does to them.

#ifndef THRUST_TIDY_LIB_FIX_MENTIONS_H
#define THRUST_TIDY_LIB_FIX_MENTIONS_H

#include "lib/fix/EditContext.h"
#include "lib/fix/TokenRun.h"

namespace thrust_tidy {

/// The words that the tokens \p Range are, or are expanded from.
llvm::ArrayRef<Word> wordsOf(EditContext &Context, clang::SourceRange Range);
/// Whether the place where \p Loc is expanded lies in \p Range.
bool contains(const clang::SourceManager &SM, clang::SourceRange Range,
              clang::SourceLocation Loc);

/// "line 12".
std::string lineOf(const clang::SourceManager &SM, clang::SourceLocation Loc);

/// The function, not a lambda or an instantiation, whose text holds \p Loc.
const clang::FunctionDecl *functionAt(EditContext &Context,
                                      clang::SourceLocation Loc);
/// The variable or field that \p Name means at \p Loc, as it is written.
const clang::ValueDecl *variableAt(EditContext &Context, llvm::StringRef Name,
                                   clang::SourceLocation Loc);
/// The member of the class \p T or of a base.
const clang::NamedDecl *memberNamed(clang::QualType T, llvm::StringRef Name);
/// The user's functions that \p Call may call, one declaration of each.
std::vector<const clang::FunctionDecl *> calleesOf(EditContext &Context,
                                                   const CallAround &Call);

/// The words of \p Range, and of the user's macros that it uses.
std::vector<TokenRun> wordsReachedFrom(EditContext &Context,
                                       clang::SourceRange Range);
/// Those of them that name \p Variable. A field's includes its `this->`.
std::vector<TokenRun> mentionsOf(EditContext &Context,
                                 const clang::ValueDecl &Variable,
                                 clang::SourceRange Range);

/// Whether the code may change the object \p Place of type \p T, or a part of
/// it. What a pointer points to is no part of the pointer.
bool mayWrite(EditContext &Context, TokenRun Place, clang::QualType T);
/// Whether the code may write through \p Pointer, which points to a \p T.
bool mayWriteThrough(EditContext &Context, TokenRun Pointer, clang::QualType T);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_MENTIONS_H
