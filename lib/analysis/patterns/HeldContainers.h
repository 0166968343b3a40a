// The containers that an object holds, at any depth.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_HELDCONTAINERS_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_HELDCONTAINERS_H

#include "lib/model/Containers.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace thrust_tidy {

struct HeldContainer {
  Container Held;
  /// The user's fields on the way to it, the outermost first.
  llvm::SmallVector<const clang::FieldDecl *, 2> Fields;
};

/// The first container that \p Wanted accepts among \p T and all that is
/// destroyed with a \p T: members, bases, elements and smart pointers' objects.
std::optional<HeldContainer> findHeldContainer(
    clang::QualType T,
    llvm::function_ref<bool(const Container &, clang::QualType)> Wanted);

/// Describes \p T if it is a container whose elements are on a GPU.
std::optional<Container> deviceContainerOf(clang::QualType T);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_HELDCONTAINERS_H
