// Where the user's code may change a variable or field.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_WRITES_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_WRITES_H

#include "lib/analysis/UserCode.h"
#include <map>
#include <optional>

namespace thrust_tidy {

/// Of a container, only the size counts as its value.
struct Write {
  /// The assignment, increment or call.
  const clang::Expr *At = nullptr;
  /// The new value, if \c At is a plain assignment.
  const clang::Expr *Assigned = nullptr;
  /// The one field that is written; null for the whole object.
  const clang::FieldDecl *Field = nullptr;
  /// A pointer or reference is kept, through which any code may write.
  bool Escapes = false;
};

/// The write whose value a use sees.
struct Reaching {
  /// The last write before the use in its function; null if there is none.
  const Write *Last = nullptr;
  /// No other write can reach the use.
  bool Certain = false;
};

class Writes {
public:
  explicit Writes(const UserCode &Code) : Code(Code) {}

  /// In the order of the source, without initialisers.
  llvm::ArrayRef<Write> of(const clang::ValueDecl &D);
  /// Considers only writes that can change \p Field, if one is given.
  Reaching reaching(const clang::ValueDecl &D, const clang::FieldDecl *Field,
                    const clang::Expr &Use);

private:
  std::optional<Write> writeThrough(const clang::Expr &Name);
  std::optional<Write> writeByCall(const clang::Expr &Call,
                                   const clang::Expr &Operand, Write Partial);
  bool affects(const Write &W, const clang::FieldDecl *Field);

  const UserCode &Code;
  std::map<const clang::Decl *, std::vector<Write>> Known;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_WRITES_H
