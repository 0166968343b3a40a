// How a repair names KernelArray and makes it visible.

#ifndef THRUST_TIDY_LIB_FIX_VIEW_VIEWTYPE_H
#define THRUST_TIDY_LIB_FIX_VIEW_VIEWTYPE_H

#include "lib/fix/EditBuilder.h"
#include "llvm/ADT/StringSet.h"

namespace thrust_tidy {

/// What the repaired code asks of its views.
struct ViewNeeds {
  /// The members it calls; "[]" is the subscript.
  llvm::StringSet<> Members;
  /// Set if it needs more than a user's own class is known to give, such as
  /// const elements or convertToKernel.
  bool Exact = false;
};

class ViewType {
public:
  /// Takes the user's own KernelArray if it is visible at \p FirstUse and meets
  /// \p Needs. If it does not, ours is named with its namespace.
  ViewType(EditBuilder &Edits, const ViewNeeds &Needs,
           clang::SourceLocation FirstUse);

  /// The type of a view, at \p Use, of a container of type \p Vector.
  std::string spell(clang::QualType Vector, bool Const,
                    clang::SourceLocation Use);
  std::string spell(llvm::StringRef Element, clang::SourceLocation Use);
  /// The name of the function that makes a view.
  std::string converter(clang::SourceLocation Use);
  /// Declares \p D, a container or a reference or pointer to one, as a view.
  void retype(const clang::DeclaratorDecl &D, bool AddConst);

private:
  void provide(clang::SourceLocation Use);

  EditBuilder &Edits;
  bool Reused = false;
  bool Qualified = false;
  bool Provided = false;
};

/// \p T without the reference or pointer through which a container is held.
clang::QualType heldType(clang::QualType T);

/// The element type of a container, array or pointer as code can spell it.
/// Refuses elements that cannot be copied to the GPU as bytes.
std::string spellElement(EditBuilder &Edits, clang::QualType Holder,
                         bool Const = false);

/// How a template names the element type that \p Holder has in its
/// instantiation \p F. Empty if the written type does not tell.
std::string spellElementIn(EditBuilder &Edits, clang::QualType Holder,
                           const clang::FunctionDecl &F);

/// Replaces what comes before the name in the declaration \p D.
void replaceType(EditBuilder &Edits, const clang::DeclaratorDecl &D,
                 const llvm::Twine &Type);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_VIEW_VIEWTYPE_H
