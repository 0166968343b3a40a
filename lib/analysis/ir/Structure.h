// Takes terms apart in the way that the code has put them together.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_STRUCTURE_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_STRUCTURE_H

#include "lib/analysis/ir/Terms.h"

namespace thrust_tidy::ir {

/// \p Id and each term on the way to its source.
llvm::SmallVector<TermId> waypointsOf(TermId Id, const TermTable &Terms);

/// The terms whose product \p Id is, each as it is written in that product.
llvm::SmallVector<TermId> factorsOf(TermId Id, const TermTable &Terms);

struct Summand {
  TermId Value;
  bool IsNegative;
};
llvm::SmallVector<Summand> summandsOf(TermId Id, const TermTable &Terms);

/// The operand that a choice, a minimum or a maximum is known to yield.
TermId chosenOperand(TermId Id, TermTable &Terms);

/// \p Pointer and each pointer that it is a copy or a move of, or lies in.
llvm::SmallVector<TermId> lineageOf(TermId Pointer, TermTable &Terms);

/// Whether \p Pointer points into a `__shared__` variable.
bool isInShared(TermId Pointer, TermTable &Terms);

/// The arrays, containers and allocations that \p Pointer is in, the smallest
/// first.
llvm::SmallVector<TermId> buffersOf(TermId Pointer, TermTable &Terms);

/// The largest of them, unless that is a member, which may stand for all that
/// follows it, or a vector that has reserved more room.
TermId wholeBufferOf(TermId Pointer, TermTable &Terms);
/// The bytes from \p Pointer to the end of \p Buffer; \c NoTerm if it has no
/// known size.
TermId remainingIn(TermId Buffer, TermId Pointer, TermTable &Terms);

/// Where the code names the array, the container or the first pointer variable
/// from which \p Pointer comes, going back no further than \p Buffer.
NodeId holderOf(TermId Pointer, TermTable &Terms, TermId Buffer = NoTerm);

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_STRUCTURE_H
