// What the solver leaves of one function, for questions about its registers. It
// speaks of the function's own arguments; a binding carries that to a caller.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_SOLUTION_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_SOLUTION_H

#include "lib/analysis/solve/PointerMap.h"
#include "lib/analysis/solve/TermMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace thrust_tidy::solve {

/// A number that is or is not a constant at some points of a function.
struct Condition {
  TermId Subject = NoTerm;
  bool Equal = false;
  int64_t Value = 0;
  /// The one that holds before it; 0 for none.
  unsigned Previous = 0;
  unsigned Depth = 0;
};

/// A fact of a function, by its block and its position there.
struct Moment {
  unsigned Block = 0, Index = 0;
  bool operator==(const Moment &Other) const {
    return Block == Other.Block && Index == Other.Index;
  }
};

/// An allocation that nothing will release.
struct Loss {
  LocId Site;
  /// The return statement that skips the release, or the loop; else none.
  NodeId At = NoNode;
  bool IsInLoop = false;
};

struct Solution;

/// A call, with the caller's memory as the callee finds it.
struct CallSite {
  const Call *Fact;
  const Solution *Callee;
  unsigned Block;
  /// Tells the call from every other step of the program.
  int64_t Serial;
  PointerMap Pointers;
  TermMap Numbers;
  bool IsOneOfSeveral = false;
};

struct Solution {
  FunctionId Function;
  const Body *Code;
  /// By register.
  std::vector<Value> Pointers;
  std::vector<TermId> Terms;
  std::vector<Condition> Conditions{{}};
  /// For each block that is reached, the last condition that holds in it.
  std::vector<std::optional<unsigned>> Holding;
  std::vector<CallSite> Calls;
  /// The tree of calls beneath it: its levels, and its size up to a saturation.
  unsigned CallDepth = 0, CallsBeneath = 0;
  /// All that each variable points to at any time, with null as unknown.
  llvm::DenseMap<LocId, Value> EverHeld{};
  /// When unseen code gets each object, or memory that is not followed points
  /// to it.
  llvm::DenseMap<LocId, llvm::SmallVector<Moment, 1>> Handovers{};
  /// The objects that a global, an array or the caller's memory has pointed to.
  llvm::DenseSet<LocId> Published{};
  /// Those of them that more than the function's own arrays may keep.
  llvm::DenseSet<LocId> Kept{};
  /// The CUDA allocations that it or its callees make, and that it gets to see.
  llvm::SetVector<LocId> Made{};
  std::vector<Loss> Losses{};
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_SOLUTION_H
