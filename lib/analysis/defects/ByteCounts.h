// Sizes in bytes that contradict the types of their pointers.

#ifndef THRUST_TIDY_LIB_ANALYSIS_DEFECTS_BYTECOUNTS_H
#define THRUST_TIDY_LIB_ANALYSIS_DEFECTS_BYTECOUNTS_H

#include "lib/analysis/values/Tracer.h"

namespace thrust_tidy {

struct WrongByteCount {
  enum class Kind : uint8_t {
    Elements,
    SizeOfPointer,
    SizeOfContainer,
    SizeOfTwice,
    SizeOfOther
  };
  Kind Is;
  const clang::CallExpr *Call;
  /// The argument, with the calls that lead to it if the mistake is theirs.
  Value Bytes;
  /// The element count or the sizeof that is wrong.
  const clang::Expr *Wrong;
  /// Where the count counts elements, or the other sizeof; may be null.
  const clang::Expr *Evidence;
  /// The pointer and what it points to; null if no pointer has a type.
  const clang::Expr *Pointer;
  clang::QualType Element;
  /// The wrong sizeof is multiplied by a number of elements.
  bool HasCount = false;
};

std::vector<WrongByteCount> findWrongByteCounts(Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_DEFECTS_BYTECOUNTS_H
