// The choices that lead to a point of a function. They tell a function that
// serves both sides, and picks one by a flag, from one that is wrong.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_BRANCHES_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_BRANCHES_H

#include "lib/analysis/flow/Judge.h"

namespace thrust_tidy::flow {

/// A tree of choices, whose root is zero.
class Branches {
public:
  /// The point after \p From that takes the edge \p Choice of \p Block.
  unsigned take(unsigned From, unsigned Block, unsigned Choice,
                llvm::ArrayRef<Guard> Guards, bool ReadsState);
  /// The choices that \p A and \p B share.
  unsigned common(unsigned A, unsigned B) const;
  llvm::SmallVector<Guard, 0> guards(unsigned At) const;
  bool dependsOnState(unsigned At) const { return Points[At].DependsOnState; }

  /// Abandons the uses of each pointer that exclusive branches need in
  /// different spaces, or whose space the function asks for.
  void dropDispatched(std::vector<Use> &Uses, const Memory &Heap,
                      Judge &Verdicts) const;

private:
  struct Point {
    unsigned Parent = 0;
    unsigned Depth = 0;
    /// The nearest point before this one that has guards.
    unsigned Guarded = 0;
    llvm::SmallVector<Guard, 0> Guards;
    bool DependsOnState = false;
    /// The block that makes the choice.
    unsigned Block = 0;
  };

  /// The block whose choice leads from \p From towards \p At.
  unsigned chooser(unsigned From, unsigned At) const;
  /// Unless they are of \p OneObject, only the arms of one choice count.
  bool dispatches(llvm::ArrayRef<Use *> Uses, bool OneObject) const;

  std::vector<Point> Points{{}};
  llvm::DenseMap<std::tuple<unsigned, unsigned, unsigned>, unsigned> Numbers;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_BRANCHES_H
