// A use of a pointer, on its way to the caller that can decide it.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_DEMAND_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_DEMAND_H

#include "lib/analysis/solve/Memory.h"

namespace thrust_tidy::solve {

/// A flag that has to be, or not to be, a constant for a use to happen.
struct FlagTest {
  Value Flag;
  bool Equal;
  unsigned Constant;

  /// Whether the test holds; nothing unless every value of the flag agrees.
  std::optional<bool> holds(const Memory &Heap) const;
  /// Whether the test holds for one of the flag's known values.
  bool canHold(const Memory &Heap) const;
  bool operator==(const FlagTest &Other) const {
    return Flag == Other.Flag && Equal == Other.Equal &&
           Constant == Other.Constant;
  }
};

inline FlagTest flagTestOf(const Assume &Test, const Value &Flag) {
  return {Flag, Test.Equal, static_cast<unsigned>(Test.Value)};
}

/// Where a pointer goes from host code to the GPU.
struct Crossing {
  /// The launch, or the call that runs a functor.
  NodeId Call = NoNode;
  /// None if no argument leads to the pointer.
  NodeId Argument = NoNode;
  /// The fields of the argument that hold the pointer or lead to it.
  Path Fields;
  /// The fields of the object that the pointer itself is loaded from.
  Path Holder;
  /// Whether the pointer is loaded through the argument, and is not the
  /// argument.
  bool Indirect = false;
  auto members() { return std::tie(Call, Argument, Fields, Holder, Indirect); }
};

struct Demand {
  UseKind Kind;
  Space Needs;
  NodeId Node;
  /// Tells the operands of one node apart.
  unsigned Part;
  AccessMode Mode;
  /// Whole objects.
  Value Pointer;
  /// The outermost argument that is handed down to the use unchanged.
  NodeId Entry = NoNode;
  /// The call that has that argument.
  NodeId Caller = NoNode;
  bool EntryIsFinal = false;
  Crossing Crossed;
  llvm::SmallVector<FlagTest, 0> FlagTests;
  /// Whether a state, which may say that the memory is gone, decides on it.
  bool DependsOnState = false;
  /// The choices that lead to it in the function that is being solved.
  unsigned Branch = 0;
  /// The calls between that function and the use.
  unsigned Depth = 0;
};

/// Whether such a use is wrong for the memory of some space.
bool needsSpace(UseKind Kind);
/// Whether it is wrong for memory that has been freed.
inline bool needsLife(UseKind Kind) {
  return needsSpace(Kind) || Kind == UseKind::Touch;
}
/// Whether a repair needs to know every space that reaches it.
bool isRepairable(UseKind Kind);

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_DEMAND_H
