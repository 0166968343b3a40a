// Tells whether a file means the same with a shared header as without it.
//
// The header holds more than the file includes, and comes before the file's
// macros. So the file must not use what it has not included, nor have set a
// macro that the headers which it does include would have seen.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_GUARD_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_GUARD_H

#include "lib/driver/library/Header.h"
#include "lib/driver/parse/SourceView.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringMap.h"
#include <functional>
#include <map>

namespace thrust_tidy {

struct Verdict {
  /// Why the header does not fit; empty if it does.
  std::string Conflict;
  /// The library headers included before any macro that they may see. A header
  /// of just these is likely to fit.
  std::vector<std::string> EarlyIncludes;
  /// The files of the header that the source must not include, and why.
  llvm::StringMap<std::string> Forbidden;
  /// The macros that the source saw without including them, and their files.
  std::map<std::string, std::string> StrayMacros;
  /// Called at the first conflict.
  std::function<void()> OnConflict;
};

/// The verdict to start a second parse with, which is to undefine the stray
/// macros of the first.
Verdict hideStrayMacros(const Verdict &First);

/// Looks for a macro or a shadowing header of \p Cmd that \p Shared was built
/// without.
void guardCommand(const Header &Shared, const Command &Cmd, SourceView &View,
                  Verdict &Out);

/// Watches the parse of \p PP, whose AST the consumer must get.
std::unique_ptr<clang::ASTConsumer>
guardParse(const Header &Shared, clang::Preprocessor &PP, Verdict &Out);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_GUARD_H
