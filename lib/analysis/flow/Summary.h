// What a function does, in terms of its arguments and the globals.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_SUMMARY_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_SUMMARY_H

#include "lib/analysis/flow/State.h"

namespace thrust_tidy::flow {

/// A flag that has to be, or not to be, a constant for a use to happen.
struct Guard {
  Value Flag;
  bool Equal;
  unsigned Constant;

  /// Whether the guard holds; nothing unless every value of the flag agrees.
  std::optional<bool> holds(const Memory &Heap) const;
  /// Whether the guard holds for one of the flag's known values.
  bool canHold(const Memory &Heap) const;
  bool operator==(const Guard &Other) const {
    return Flag == Other.Flag && Equal == Other.Equal &&
           Constant == Other.Constant;
  }
};

/// Where a pointer goes from host code to the GPU.
struct Crossing {
  /// The launch, or the call that runs a functor.
  NodeId Call = 0;
  /// Zero if no argument leads to the pointer.
  NodeId Argument = 0;
  /// The fields of the argument that hold the pointer or lead to it.
  Path Fields;
  /// The fields of the object that the pointer itself is loaded from.
  Path Holder;
  /// Whether the pointer is loaded through the argument, and is not the
  /// argument.
  bool Indirect = false;
};

struct Use {
  UseKind Kind;
  Space Needs;
  NodeId Node;
  /// Tells the operands of one node apart.
  unsigned Part;
  /// Whole objects.
  Value Pointer;
  /// The outermost argument that is handed down to the use unchanged.
  NodeId Entry = 0;
  bool EntryIsFinal = false;
  Crossing Crossed;
  llvm::SmallVector<Guard, 0> Guards;
  /// Whether a state, which may say that the memory is gone, decides on it.
  bool DependsOnState = false;
  /// The choices that lead to it in the function that is being solved.
  unsigned Branch = 0;
};

struct Summary {
  struct Write {
    LocId Loc;
    Value Held;
    bool Smashed;
  };
  bool Returns = false;
  Value Result;
  std::vector<Write> Writes;
  /// With whether unseen code may write there.
  std::vector<std::pair<LocId, bool>> Escapes;
  /// The objects that it makes and that its caller can reach.
  std::vector<LocId> Made;
  /// The objects that it frees on every path, with how.
  std::vector<Target> Frees;
  /// The uses that depend on the caller.
  std::vector<Use> Uses;
  /// Whether it runs unseen code that may write the globals.
  bool Interferes = false;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_SUMMARY_H
