// The term that each location holds, at one point of a function. A field that
// has none holds a part of the nearest enclosing location's.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_TERMMAP_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_TERMMAP_H

#include "lib/analysis/ir/Terms.h"
#include "lib/analysis/solve/SlotMap.h"

namespace thrust_tidy::solve {

class TermMap : public SlotMap<TermId> {
public:
  TermMap(Memory &Heap, TermTable &Terms) : SlotMap(Heap), Terms(&Terms) {}

  /// \c NoTerm for a variable that has no value yet.
  TermId held(LocId L) const;
  /// \c NoTerm also unless \p Address is one location.
  TermId load(const Value &Address) const {
    return isOneLocation(Address) ? held(Address.Targets[0].Loc) : NoTerm;
  }
  void replace(LocId L, TermId New);
  bool isOneLocation(const Value &Address) const;

private:
  TermTable *Terms;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_TERMMAP_H
