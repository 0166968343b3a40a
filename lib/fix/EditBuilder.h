// Collects the edits of one repair, and refuses those that cannot be made.

#ifndef THRUST_TIDY_LIB_FIX_EDITBUILDER_H
#define THRUST_TIDY_LIB_FIX_EDITBUILDER_H

#include "lib/fix/EditContext.h"
#include "lib/fix/Repair.h"
#include "llvm/ADT/Twine.h"

namespace thrust_tidy {

/// No call fails. An edit in a macro's body, in a library or across another
/// edit refuses the whole repair, and the first refusal is the one reported.
/// Repeating an edit, as each instantiation of a template does, is harmless.
/// Write line ends as "\n": they become the file's.
class EditBuilder {
public:
  explicit EditBuilder(EditContext &Context) : Context(Context) {}

  EditContext &context() const { return Context; }

  /// The characters of the tokens \p Range, which are about to be edited.
  /// Invalid if they cannot be.
  clang::CharSourceRange editable(clang::SourceRange Range);
  /// The tokens \p Range as they are written.
  std::string text(clang::SourceRange Range);
  std::string text(const clang::Stmt &S) { return text(S.getSourceRange()); }
  /// The text of \p E, in parentheses unless `.member` can follow it.
  std::string operand(const clang::Expr &E);

  void replace(clang::SourceRange Range, const llvm::Twine &Text);
  /// \p Range holds characters of a file.
  void replace(clang::CharSourceRange Range, const llvm::Twine &Text);
  /// Wraps nest by their ranges; of two with one range the later is outside.
  void wrap(clang::SourceRange Range, const llvm::Twine &Before,
            const llvm::Twine &After);
  void wrap(clang::CharSourceRange Range, const llvm::Twine &Before,
            const llvm::Twine &After);
  void insertBefore(clang::SourceRange Range, const llvm::Twine &Text) {
    wrap(Range, Text, "");
  }
  void insertAfter(clang::SourceRange Range, const llvm::Twine &Text) {
    wrap(Range, "", Text);
  }

  /// Makes `#include <Header>` visible at \p Use.
  void include(clang::SourceLocation Use, llvm::StringRef Header);
  /// Puts whole lines after the includes of the file of \p Use.
  void addToPreamble(clang::SourceLocation Use, const llvm::Twine &Lines);
  void createFile(NewFile File);

  /// The statement of a block, branch or loop body that holds \p Inner. Null,
  /// and a refusal, if code put before it would not run once per evaluation of
  /// \p Inner, as for a loop's condition.
  const clang::Stmt *statementOf(const clang::Stmt &Inner);
  /// Puts statements, each with its semicolon, around the statement of
  /// \p Inner. An unbraced branch gets braces.
  void insertStatements(const clang::Stmt &Inner,
                        llvm::ArrayRef<std::string> Before,
                        llvm::ArrayRef<std::string> After = {});
  /// A name for a variable that is declared before the statement of \p Inner.
  std::string freshName(llvm::StringRef Base, const clang::Stmt &Inner);

  /// \p Reason follows "no fix is offered because".
  void refuse(const llvm::Twine &Reason);
  bool refused() const { return !Result.Refusal.empty(); }
  void markUnsafe() { Result.Level = Safety::Unsafe; }
  void share(SharedChange Change) { Result.Shared = std::move(Change); }

  Repair finish(const llvm::Twine &Advice);

private:
  /// Puts text around a range, which it keeps or drops.
  struct Change {
    clang::SourceLocation Begin, End;
    std::string Before, After;
    bool Drops;
    size_t Number = 0;
  };

  void add(Change New);
  void checkMacroArgument(clang::SourceRange Range);
  void emit(clang::SourceLocation Begin, clang::SourceLocation End,
            llvm::StringRef Text);
  void emitChanges();

  EditContext &Context;
  std::vector<Change> Changes;
  std::vector<std::pair<clang::SourceLocation, std::string>> Preamble;
  Repair Result;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_EDITBUILDER_H
