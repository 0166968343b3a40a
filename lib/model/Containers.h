// The library types that own their elements.

#ifndef THRUST_TIDY_LIB_MODEL_CONTAINERS_H
#define THRUST_TIDY_LIB_MODEL_CONTAINERS_H

#include "lib/model/Space.h"
#include "clang/AST/Type.h"
#include <optional>
#include <string>

namespace thrust_tidy {

/// A host object that owns elements stored elsewhere.
struct Container {
  /// As users write it: "thrust::device_vector".
  std::string Name;
  /// Null for a container of untyped bytes.
  clang::QualType Element;
  /// Where the elements are; unknown for an allocator of the user's.
  Space Elements = Space::Unknown;
  /// Whether the elements are one array, which data() returns.
  bool Contiguous = false;
  /// Whether a whole number that begins the arguments of its constructor is its
  /// size.
  bool TakesCount = false;
};

/// Describes \p T, also a dependent one, if it is a library container or
/// derives from one.
std::optional<Container> containerOf(clang::QualType T);

/// Where an RMM container puts its elements when it is given a \p T; nothing if
/// that is no memory resource.
std::optional<Space> spaceOfResource(clang::QualType T);
/// Whether the function \p Name chooses the resource of those that get none.
bool setsDefaultResource(llvm::StringRef Name);

/// The \c T of a thrust::device_ptr<T> or another tagged pointer; else null.
clang::QualType devicePointee(clang::QualType T);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_CONTAINERS_H
