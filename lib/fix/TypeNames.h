// How a repair writes a type.

#ifndef THRUST_TIDY_LIB_FIX_TYPENAMES_H
#define THRUST_TIDY_LIB_FIX_TYPENAMES_H

#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// \p T without aliases, qualifiers or inline namespaces.
std::string typeName(clang::QualType T, const clang::ASTContext &AST);

/// The text for \p T at \p Use. In a template it is written in terms of the
/// parameters. Refuses the repair if there is no such text.
std::string spellType(clang::QualType T, const clang::Stmt &Use,
                      EditBuilder &Edits);

/// Whether \p Use lies in an instantiation, whose text others share.
bool isInInstantiation(const clang::Stmt &Use, const UserCode &Code);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_TYPENAMES_H
