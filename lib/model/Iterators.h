// The library types that point to memory they do not own, and the system that
// Thrust infers from them.

#ifndef THRUST_TIDY_LIB_MODEL_ITERATORS_H
#define THRUST_TIDY_LIB_MODEL_ITERATORS_H

#include "clang/AST/Type.h"
#include "llvm/ADT/SmallVector.h"

namespace thrust_tidy {

enum class System : std::uint8_t {
  Unknown,
  /// A counting iterator and its like, which yield to their partners.
  Any,
  Host,
  Device,
  /// The calling thread, on either side.
  Sequential,
  /// Iterators of both the host and the device.
  Mixed,
};

/// Whether \p T is a library class that stands for one pointer: a tagged
/// pointer or reference, a vector's iterator, a span or a smart pointer.
bool isHandle(clang::QualType T);

/// What a pointer, handle or array of type \p T points to; else null.
clang::QualType pointeeOf(clang::QualType T);

/// The value type of a pointer or iterator; null if it has none.
clang::QualType elementType(clang::QualType Iterator);

/// The members of a tuple or pair, or the iterators and functors of a fancy
/// iterator, in the order that its constructor takes them.
llvm::SmallVector<clang::QualType> partsOf(clang::QualType T);

/// The system that the type of an iterator selects.
System systemOfIterator(clang::QualType T);

/// The system of an execution policy or tag.
System systemOfPolicy(clang::QualType T);

/// The system that two iterators of one call select.
System commonSystem(System A, System B);

/// Whether the Thrust that declares \p T has CUDA as its device system.
bool deviceSystemIsCuda(clang::QualType T);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_ITERATORS_H
