// The choices that lead to a point of a function. They tell a function that
// serves both sides, and picks one by a flag, from one that is wrong.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_BRANCHES_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_BRANCHES_H

#include "lib/analysis/solve/Judge.h"

namespace thrust_tidy::solve {

/// A tree of choices, whose root is zero.
class Branches {
public:
  /// The point after \p From that takes the edge \p Choice of \p Block.
  unsigned take(unsigned From, unsigned Block, unsigned Choice,
                llvm::ArrayRef<FlagTest> FlagTests, bool ReadsState);
  /// The choices that \p A and \p B share.
  unsigned common(unsigned A, unsigned B) const;
  llvm::SmallVector<FlagTest, 0> flagTests(unsigned At) const;
  bool dependsOnState(unsigned At) const { return Points[At].DependsOnState; }

  /// Abandons the uses of each pointer that exclusive branches need in
  /// different spaces, or whose space the function asks for.
  void dropDispatched(std::vector<Demand> &Uses, const Memory &Heap,
                      Judge &Verdicts) const;

private:
  struct Point {
    unsigned Parent = 0;
    unsigned Depth = 0;
    /// The nearest point before this one that has flag tests.
    unsigned Tested = 0;
    llvm::SmallVector<FlagTest, 0> FlagTests;
    bool DependsOnState = false;
    /// The block that makes the choice.
    unsigned Block = 0;
  };

  /// The block whose choice leads from \p From towards \p At.
  unsigned chooser(unsigned From, unsigned At) const;
  /// Unless they are of \p OneObject, only the arms of one choice count.
  bool dispatches(llvm::ArrayRef<Demand *> Uses, bool OneObject) const;

  std::vector<Point> Points{{}};
  llvm::DenseMap<std::tuple<unsigned, unsigned, unsigned>, unsigned> Numbers;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_BRANCHES_H
