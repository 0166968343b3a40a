// Makes device code that uses a container work with a view of it.

#ifndef THRUST_TIDY_LIB_FIX_VIEW_VIEWUSES_H
#define THRUST_TIDY_LIB_FIX_VIEW_VIEWUSES_H

#include "lib/fix/Mentions.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "llvm/ADT/DenseSet.h"

namespace thrust_tidy {

/// Adapts the uses of one container, and the helpers that it is passed to.
/// A use that it does not know refuses the repair.
class ViewUses {
public:
  /// \p Declared is the container's type, or a reference or pointer to it.
  ViewUses(EditBuilder &Edits, ViewNeeds &Needs, clang::QualType Declared);

  /// \p Mention will denote a view, and is replaced by \p Name if there is one.
  void adapt(const TokenRun &Mention, llvm::StringRef Name = "");
  void adaptAll(const clang::ValueDecl &Variable, clang::SourceRange Code);

  /// Whether the code may write the elements.
  bool writes() const { return Writes && !Vector.isConstQualified(); }
  /// Whether the code takes `pointer[i]` for an element of one container.
  bool indexesPointer() const { return IndexesPointer; }
  /// The helpers that were followed.
  llvm::ArrayRef<clang::SourceRange> helpers() const { return Helpers; }

private:
  void adaptPointer(const TokenRun &Pointer, llvm::StringRef Name);
  void adaptObject(TokenRun Object);
  void adaptMember(const TokenRun &Object);
  void adaptElement(const TokenRun &Element);
  void adaptAddress(const TokenRun &Address);
  void adaptAlias(const TokenRun &Object);
  void keepWritingThrough(const TokenRun &Initialiser);
  bool followIntoHelper(const TokenRun &Argument);
  void follow(const clang::ValueDecl &Variable, clang::SourceRange Code,
              bool IsPointer);

  EditBuilder &Edits;
  EditContext &Context;
  ViewNeeds &Needs;
  const clang::QualType Vector;
  Container Held;
  /// Whether the mentions are those of a pointer to the container.
  bool Indirect;
  /// Set in a helper, which must go on working with vectors.
  bool InHelper = false;
  bool Writes = false;
  bool IndexesPointer = false;
  llvm::DenseSet<const clang::ValueDecl *> Followed;
  std::vector<clang::SourceRange> Helpers;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_VIEW_VIEWUSES_H
