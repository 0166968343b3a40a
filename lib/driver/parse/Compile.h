// Runs Clang's front end on a command.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_COMPILE_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_COMPILE_H

#include "lib/driver/command/Command.h"
#include "lib/driver/parse/SourceView.h"
#include "lib/report/Finding.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <string>
#include <vector>

namespace thrust_tidy {

/// Whether nvcc accepts what Clang complains of.
enum class Strictness : std::uint8_t {
  /// It does not, or Clang has dropped code that the checks need.
  Error,
  /// It does, and the checks lose nothing.
  Harmless,
  /// It does, but Clang drops every use of the `__shared__` object.
  SharedConstructor,
};

struct CompileError {
  Message Said;
  /// Where the error and its notes are, as written and as expanded.
  std::vector<FileOffset> Places;
  bool Fatal = false;
  Strictness Kind = Strictness::Error;
  /// The definitions of the user's macros that have a part in it.
  std::vector<Message> Macros;
};

/// The real path and offset of a location in a file.
FileOffset offsetOf(const clang::SourceManager &Sources,
                    clang::SourceLocation Loc);

Message messageAt(const clang::SourceManager &Sources,
                  clang::SourceLocation Loc, std::string Text);

/// Runs \p Action on one side of \p Cmd, after \p Adjust, and returns the
/// errors.
std::vector<CompileError>
compile(const Command &Cmd, Side Parsed, SourceView &View,
        clang::FrontendAction &Action,
        llvm::function_ref<void(clang::CompilerInvocation &)> Adjust);

/// Whether the \c compile that reports to \p Engine has met an error that is
/// not harmless.
bool hasHarmfulError(const clang::DiagnosticsEngine &Engine);

/// The function bodies that a parse keeps.
enum class Bodies : std::uint8_t { Users, All };

/// Whether the checks can do without the body of \p Function. Clang keeps the
/// bodies that it needs for constants and return types whatever this says.
bool isLibraryBody(const clang::Decl &Function);
/// Whether only the body of this library function makes Clang instantiate the
/// constructor of a class template.
bool constructsUserObject(const clang::Decl &Function);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_COMPILE_H
