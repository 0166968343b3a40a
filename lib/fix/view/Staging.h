// Device copies of host data that GPU code is about to use.

#ifndef THRUST_TIDY_LIB_FIX_VIEW_STAGING_H
#define THRUST_TIDY_LIB_FIX_VIEW_STAGING_H

#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// Elements in host memory, as the repaired code can name them.
struct HostRange {
  /// A name to derive the copy's name from.
  std::string Name;
  /// The container, or a pointer to the elements.
  clang::QualType Holder;
  /// Expressions without side effects.
  std::string Begin, End;
  /// The variable or field through which the host reaches the elements.
  const clang::ValueDecl *Root = nullptr;
  /// Set if it is one object rather than an array.
  bool Single = false;
  bool ReadOnly = false;
};

/// All elements of the container or array \p Text of type \p T.
HostRange rangeOfObject(EditBuilder &Edits, llvm::StringRef Text,
                        clang::QualType T);
/// The whole object that \p Pointer points to the start of, if that is known
/// where \p Pointer is evaluated.
std::optional<HostRange> rangeOfPointer(EditBuilder &Edits,
                                        const clang::Expr &Pointer);

/// The variable or field at the start of a chain of member accesses, or null
/// if \p E is anything else.
const clang::ValueDecl *rootOf(const clang::Expr &E);
/// An identifier made from the names in \p Text: `s->a.b` gives `s_a_b`.
std::string nameFor(llvm::StringRef Text);

/// The statements to put before the code that takes the data, and after each
/// statement that runs it.
class Staging {
public:
  Staging(EditBuilder &Edits, const clang::Stmt &Site)
      : Edits(Edits), Site(Site) {}

  /// Declares `auto Name = Value;` and returns the name, made from \p Base.
  std::string declare(llvm::StringRef Base, const llvm::Twine &Value);
  /// Returns the name of a device vector that holds a copy of \p Range. This
  /// makes the repair unsafe.
  std::string upload(const HostRange &Range, bool CopyBack);
  /// The same for a transfer that the code made already, which is safe.
  std::string moveUpload(const HostRange &Range);
  void insert(llvm::ArrayRef<const clang::Expr *> Runs);
  llvm::ArrayRef<std::string> declarations() const { return Before; }
  bool uploads() const { return Uploads; }

private:
  EditBuilder &Edits;
  const clang::Stmt &Site;
  std::vector<std::string> Before, After;
  bool Uploads = false;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_VIEW_STAGING_H
