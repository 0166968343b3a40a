// The forward analysis of one function.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_SOLVER_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_SOLVER_H

#include "lib/analysis/flow/Branches.h"
#include "lib/analysis/flow/Engine.h"
#include "llvm/ADT/SetVector.h"

namespace thrust_tidy::flow {

class Solver {
public:
  Solver(Engine &Whole, const Body &Facts, const Constants &Flags);

  /// Nothing if it takes too much work.
  std::optional<Summary> solve();

private:
  friend class Invocation;

  /// The state on an edge or at the start of a block.
  struct Point {
    State Memory;
    unsigned Branch;
  };

  /// Runs every block once; returns whether a loop needs another pass.
  bool pass();
  bool merge(std::optional<Point> &Into, Point From);
  std::optional<Point> follow(unsigned Number, unsigned Choice);
  void apply(const Fact &F);

  void allocate(LocId Site);
  void store(const Value &Address, const Value &New);
  void copy(const Fact &F);
  void free(const Value &Pointer, TraceId How);
  void escape(const Value &Pointer, bool Writable);
  void interfere();
  void use(Use U);
  void useUnseen(const Value &Pointer);

  Summary summarise();
  llvm::SetVector<LocId> reachableByCaller(const Value &Result) const;
  void findLost(const llvm::SetVector<LocId> &Reachable);
  void summariseUses(Summary &Result);

  Engine &Whole;
  Memory &Heap;
  const Body &Facts;
  const Constants &Flags;

  SlotIndex Index;
  Branches Choices;
  std::vector<Value> Regs;
  /// What loops carry back to their heads.
  std::vector<std::optional<Point>> Carried;
  State Now;
  unsigned Branch = 0;
  bool Reached = true;
  size_t Work = 0;

  bool Frees = false;
  /// Set in a pass that leaves out the first turn of each loop, to see what one
  /// turn frees and the next uses.
  bool Repeating = false;
  /// Set in the last pass, which alone has effects outside the solver.
  bool Final = false;
  std::vector<Use> Pending;
  llvm::SetVector<std::pair<LocId, unsigned>> Escaped;
  /// The objects that some path frees or hands to unseen code.
  llvm::DenseSet<LocId> Accounted;
  bool Interferes = false;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_SOLVER_H
