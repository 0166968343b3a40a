// The names by which the model knows library declarations.

#ifndef THRUST_TIDY_LIB_SOURCE_NAMES_H
#define THRUST_TIDY_LIB_SOURCE_NAMES_H

#include "clang/AST/Type.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace clang {
class NamedDecl;
class TemplateArgument;
} // namespace clang

namespace thrust_tidy {

/// The qualified name without template arguments, inline namespaces or a
/// THRUST_WRAPPED_NAMESPACE: "thrust::device_vector", "std::vector::data".
std::string plainName(const clang::NamedDecl &D);

/// The plain name of a class, or of the template of a dependent
/// specialisation. Empty for other types.
std::string plainName(clang::QualType T);

/// The template arguments of a class, dependent or not.
llvm::ArrayRef<clang::TemplateArgument> templateArguments(clang::QualType T);

/// The template argument at \p Index if there is one and it is a type.
clang::QualType typeArgument(clang::QualType T, unsigned Index);

/// \p T or its first base class with the plain name \p Name; else null.
clang::QualType findBase(clang::QualType T, llvm::StringRef Name);

/// Whether \p D belongs to a library: it is in a system header, or in the
/// namespaces of Thrust, CUB, libcu++ or RMM, however those were included.
bool isLibrary(const clang::Decl &D);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_NAMES_H
