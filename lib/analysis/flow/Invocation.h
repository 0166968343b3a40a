// Applies a callee's summary at one call.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_INVOCATION_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_INVOCATION_H

#include "lib/analysis/flow/Solver.h"

namespace thrust_tidy::flow {

class Invocation {
public:
  Invocation(Solver &Caller, const Call &Site, NodeId Node)
      : Caller(Caller), Heap(Caller.Heap), Site(Site), Node(Node) {}

  /// Updates the caller's state and returns the call's value.
  Value run();

private:
  /// What an object of the callee is to the caller, before the call.
  Value translateObject(LocId Root);
  Value translate(LocId L);
  /// With \p IsUse the traces say where a pointer was passed.
  Value translate(const Value &V, bool IsUse = false);
  /// The argument through which the callee reaches \p L, if any.
  const Call::Argument *argumentOf(LocId L) const;

  /// All the functions that the call may run; none if they are not known.
  llvm::SmallVector<FunctionId> callees() const;
  bool runsOnDevice() const {
    return Site.Crosses || Caller.Facts.Runs == Side::Device;
  }
  Value resultOfAny(llvm::ArrayRef<FunctionId> Candidates);
  Value runUnknown(llvm::ArrayRef<FunctionId> Candidates);
  /// Whether the guards of \p U allow it; keeps those that are still open.
  bool passGuards(Use &U);
  void replay(Use U);
  /// Replays the dereferences of arguments that each of \p Candidates makes.
  void replayCommonAccesses(llvm::ArrayRef<FunctionId> Candidates);
  void applyEffects(const Summary &Callee);

  Solver &Caller;
  Memory &Heap;
  const Call &Site;
  const NodeId Node;
  llvm::DenseMap<LocId, Value> Translated;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_INVOCATION_H
