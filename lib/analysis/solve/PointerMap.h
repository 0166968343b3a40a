// What each location points to, at one point of a function.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_POINTERMAP_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_POINTERMAP_H

#include "lib/analysis/solve/SlotMap.h"

namespace thrust_tidy::solve {

struct PointerSlot {
  Value Held;
  bool Written = false;
  /// It is an array, and Held is what any of its elements may hold.
  bool Smashed = false;
  /// Unseen code may have written it and its fields.
  bool Clobbered = false;

  bool operator==(const PointerSlot &Other) const {
    return Written == Other.Written && Smashed == Other.Smashed &&
           Clobbered == Other.Clobbered && Held == Other.Held;
  }
};

class PointerMap : public SlotMap<PointerSlot> {
public:
  using SlotMap::SlotMap;

  Value load(const Value &Address) const;
  /// Replaces what \p Address holds if it is one location, else adds to it.
  void store(const Value &Address, const Value &New);
  /// Forgets what \p L and its fields hold.
  void clobber(LocId L);
  /// What \p L holds after this path or \p Other.
  PointerSlot joined(LocId L, const PointerMap &Other) const;

private:
  bool isClobbered(LocId L) const;
  /// What \p L holds if this function has not written it.
  Value initial(LocId L, bool Inexact) const;
  void add(LocId L, const Value &New, bool Smashed);
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_POINTERMAP_H
