// Solves a program: computes summaries on demand, then settles the uses that no
// caller has decided.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_ENGINE_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_ENGINE_H

#include "lib/analysis/flow/Invariants.h"
#include "lib/analysis/flow/Judge.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace thrust_tidy::flow {

/// The flags that a call passes as constants: pairs of position and location.
using Constants = std::vector<std::pair<unsigned, LocId>>;

class Engine {
public:
  explicit Engine(Program &Code)
      : Code(Code), Verdicts(Heap), Always(Heap, Code) {}

  /// Null if the function is unknown, too large, or already being solved.
  const Summary *summary(FunctionId F, Constants Flags = {});
  /// Records that the function being solved calls \p F.
  void noteCall(FunctionId F);
  /// Call it once, after asking for the summary of every function.
  void finish();

  Program &Code;
  Memory Heap;
  Judge Verdicts;
  Invariants Always;

  /// The functions on which the solver gave up.
  std::vector<FunctionId> Unfinished;

private:
  struct Entry {
    FunctionId Function;
    bool Specialised;
    std::optional<Summary> Result;
  };

  llvm::SetVector<FunctionId> liveFunctions() const;
  void settle(Use U, bool IsLast, bool IsOpen, bool IsLive);

  std::deque<Entry> Entries;
  std::map<std::pair<FunctionId, Constants>, const Entry *> Known;
  llvm::DenseMap<FunctionId, unsigned> Variants;
  llvm::SetVector<FunctionId> Active;
  llvm::DenseSet<FunctionId> Called;
  llvm::DenseMap<FunctionId, llvm::SmallSetVector<FunctionId, 4>> Callees;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_ENGINE_H
