// The array, container or allocation that a pointer or iterator is in, how far
// into it, and how long it is.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_BUFFERS_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_BUFFERS_H

#include "lib/analysis/values/Arithmetic.h"

namespace thrust_tidy {

/// A number of elements.
struct Distance {
  llvm::SmallVector<Summand> Parts;
  int64_t Constant = 0;
};

/// \p A less \p B, if that is known.
std::optional<int64_t> difference(const Distance &A, const Distance &B,
                                  Tracer &Trace);

struct Position {
  /// The array or container, or the first pointer to hold the allocation.
  Value Buffer;
  /// Where the trace of that pointer ends, as at a new-expression.
  Value Origin;
  Distance Offset;
  /// The offset counts from the end of the buffer.
  bool FromEnd = false;
  /// It is written as the address of an element.
  bool IsAddress = false;
};

std::optional<Position> positionOf(Value Pointer, Tracer &Trace);
/// The position of the element that \p Element designates.
std::optional<Position> positionOfElement(Value Element, Tracer &Trace);

/// The number of elements in the buffer of \p P.
std::optional<Distance> extentOf(const Position &P, Tracer &Trace);

/// How many elements lie from \p P to the end of its buffer.
std::optional<int64_t> remaining(const Position &P, Tracer &Trace);
bool isAtStart(const Position &P, Tracer &Trace);

/// The type that \p V measures, if \p V comes from a sizeof; else null.
clang::QualType measuredType(Value V, Tracer &Trace);

/// The value type of a pointer or iterator; null if it has none.
clang::QualType elementType(clang::QualType Iterator);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_BUFFERS_H
