// The domain of the objects that have been freed on every path.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_LIFETIMES_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_LIFETIMES_H

#include "lib/analysis/solve/Domain.h"

namespace thrust_tidy::solve {

struct Life {
  enum Phase : std::uint8_t {
    /// Not made by this function.
    Untouched,
    Live,
    Freed,
    /// The pointer to it is null here.
    Absent,
  };
  Phase Is = Untouched;
  TraceId FreedBy = 0;

  bool operator==(const Life &Other) const { return Is == Other.Is; }
};

class Lifetimes : public SlotDomain<Lifetimes, SlotMap<Life>> {
public:
  struct Summary {
    /// The objects that it makes and that its caller can reach.
    std::vector<LocId> Made;
    /// The objects that it frees on every path, with how.
    std::vector<Target> Frees;
  };

  explicit Lifetimes(Workspace &Here)
      : SlotDomain(Here, State(Here.Whole.Heap)) {}

  using SlotDomain::apply;
  void apply(const Allocate &F) { begin(pointer(F.Result).Targets[0].Loc); }
  void apply(const Free &F) {
    end(pointer(F.Pointer), Heap.extend(0, {F.Why, F.Node}));
  }
  bool follow(unsigned From, unsigned Choice);
  Life joined(LocId L, const State &Other);
  Summary summarise();
  void call(const Summary &Callee, Binding &Bound);

  /// How the first object was freed, if all of \p Pointer have been.
  std::optional<TraceId> endOf(const Value &Pointer) const;
  bool hasFreed() const { return HasFreed; }

private:
  void begin(LocId Site);
  void end(const Value &Pointer, TraceId How);

  bool HasFreed = false;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_LIFETIMES_H
