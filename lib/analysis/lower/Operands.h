// Numbers the pointers in the arguments of one call.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_OPERANDS_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_OPERANDS_H

namespace thrust_tidy::lower {

constexpr unsigned LeavesPerArgument = 256;
/// Every pointer that the functors in the argument hold.
constexpr unsigned FunctorLeaf = LeavesPerArgument - 1;
/// The pointer that the argument of a copy points to.
constexpr unsigned InnerLeaf = LeavesPerArgument - 2;

/// Otherwise \p Leaf counts the pointers of a fancy iterator from the left.
constexpr unsigned partOf(unsigned Position, unsigned Leaf = 0) {
  return Position * LeavesPerArgument + Leaf;
}

} // namespace thrust_tidy::lower

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_OPERANDS_H
