// The checks that exist, and what a list of globs says about them.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_CHECKLIST_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_CHECKLIST_H

#include "clang-tidy/ClangTidyModule.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>
#include <vector>

namespace thrust_tidy {

/// Notes on settings that do not do what they seem meant to.
using Doubts = std::set<std::string>;

clang::tidy::ClangTidyCheckFactories checkFactories();

/// The names of all checks, sorted.
const std::vector<std::string> &checkNames();

/// Whether \p Name is a check for bugs that is off by default.
bool isOptIn(llvm::StringRef Name);

/// The one of \p Names that \p Text seems to misspell; else empty.
llvm::StringRef likelyMeaning(llvm::StringRef Text,
                              llvm::ArrayRef<std::string> Names);

/// Whether \p Globs say anything about our checks beyond the usual "-*".
bool namesOurChecks(llvm::StringRef Globs);

/// Whether both lists turn the same of our checks on, and the same off.
bool meanTheSame(llvm::StringRef First, llvm::StringRef Second);

/// Fails for a glob that is meant to turn on one of our checks and matches
/// none, and doubts the others that do nothing. A list that \p IsShared with
/// clang-tidy may name its checks too.
llvm::Error vetGlobs(llvm::StringRef Globs, const llvm::Twine &Origin,
                     bool IsShared, Doubts &Noted);

/// The checks that are on after the defaults, the \p Configured globs and then
/// the \p Given ones.
std::vector<std::string> enabledChecks(llvm::StringRef Configured,
                                       llvm::StringRef Given, Doubts &Noted);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_CHECKLIST_H
