// How a repair writes a type.

#ifndef THRUST_TIDY_LIB_FIX_TYPENAMES_H
#define THRUST_TIDY_LIB_FIX_TYPENAMES_H

#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

/// \p T without aliases, qualifiers or inline namespaces.
std::string typeName(clang::QualType T, const clang::ASTContext &AST);

/// The text for \p T at \p Use: as the declarations behind \p Source write it,
/// since what an alias or a macro stands for differs between builds. In a
/// template it is written in terms of the parameters. Refuses the repair if
/// there is no such text.
std::string spellType(clang::QualType T, const clang::Stmt *Source,
                      const clang::Stmt &Use, EditBuilder &Edits);

/// The macro with which \p D writes its elements \p T; empty if there is none.
std::string macroForElement(const clang::DeclaratorDecl &D, clang::QualType T);

/// Whether \p Use lies in an instantiation, whose text others share.
bool isInInstantiation(const clang::Stmt &Use, const UserCode &Code);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_TYPENAMES_H
