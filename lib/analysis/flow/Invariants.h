// What each field, global and parameter holds at any time, in any object.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_INVARIANTS_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_INVARIANTS_H

#include "lib/analysis/flow/Memory.h"

namespace thrust_tidy::flow {

/// What a use may take for granted.
struct Premises {
  /// The program runs the use, and so not the functions that nothing calls.
  bool IsLive = false;
  /// What unseen code stores in a field is left out.
  bool OnlySeenStores = false;
};

class Invariants {
public:
  Invariants(Memory &Heap, const Program &Code) : Heap(Heap), Code(Code) {}

  void record(FieldId F, const Value &Stored);
  /// Records a store for the fields that \p Address ends in.
  void record(const Value &Address, const Value &Stored);

  /// \p V with each symbolic target replaced by all that it can stand for.
  /// Valid once every function is solved.
  Value resolve(const Value &V, Premises Given);

private:
  /// The field whose values the symbolic object of \p L stands for.
  FieldId fieldOf(LocId L) const;
  const Value &contents(LocId Symbol, Premises Given);

  Memory &Heap;
  const Program &Code;
  llvm::DenseMap<FieldId, Value> Stores;
  llvm::DenseMap<std::pair<FieldId, unsigned>, Value> Resolved;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_INVARIANTS_H
