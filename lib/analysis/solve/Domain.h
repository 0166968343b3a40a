// A domain follows one property of the program through each function. The
// solver keeps its state at each point, and calls the members below, of which a
// domain hides those that concern it. docs/architecture.md has an example.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_DOMAIN_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_DOMAIN_H

#include "lib/analysis/solve/Binding.h"
#include "lib/analysis/solve/Invariants.h"
#include "lib/analysis/solve/Judge.h"
#include "llvm/ADT/SetVector.h"

namespace thrust_tidy::solve {

/// What all the functions of a program share.
struct World {
  explicit World(Program &Code)
      : Code(Code), Verdicts(Heap), Always(Heap, Terms, Code) {}

  Program &Code;
  Memory Heap;
  TermTable Terms;
  Judge Verdicts;
  Invariants Always;
};

enum class Pass : std::uint8_t {
  /// The states of the loops may still grow.
  Iterating,
  /// Leaves out the first turn of each loop, to see what one turn does to the
  /// next.
  Repeating,
  /// The last, which alone has effects outside the solver.
  Final,
};

/// The flags that a call passes as constants: pairs of position and location.
using Constants = std::vector<std::pair<unsigned, LocId>>;

/// What the domains share while one function is solved.
struct Workspace {
  World &Whole;
  const Constants &Flags;
  Solution Out;
  Pass Stage = Pass::Iterating;
  /// Tells the present fact or join from every other in the program.
  int64_t Serial = 0;
  Moment Now{};
  size_t Work = 0;
  /// The objects that the caller can reach. Set before the summaries are made.
  llvm::SetVector<LocId> Reachable;
};

/// What the solver hands to \c apply like a fact, for each location that unseen
/// code can reach.
struct Exposed {
  LocId Loc;
  bool Writable;
  NodeId Node;
};

template <typename StateType> class Domain {
public:
  using State = StateType;
  /// What a loop carries back to its head.
  struct Loop {};
  /// What a function does, in terms of its arguments and the globals.
  struct Summary {};

  Domain(Workspace &Here, State Initial)
      : Now(std::move(Initial)), Here(Here), Heap(Here.Whole.Heap),
        Terms(Here.Whole.Terms) {}

  template <typename AnyFact> void apply(const AnyFact & /*F*/) {}
  /// Takes the edge \p Choice of the block \p From; false if it cannot.
  bool follow(unsigned /*From*/, unsigned /*Choice*/) { return true; }
  /// Whether \p Carried has grown by the way from \p Head to the present state.
  bool closeLoop(Loop & /*Carried*/, const State & /*Head*/) { return false; }
  void enterLoop(const Loop & /*Carried*/, NodeId /*At*/) {}
  Summary summarise() { return {}; }
  void call(const Summary & /*Callee*/, Binding & /*Bound*/) {}

  State Now;

protected:
  bool isFinal() const { return Here.Stage == Pass::Final; }
  Value &pointer(Reg R) { return Here.Out.Pointers[R]; }
  TermId &term(Reg R) { return Here.Out.Terms[R]; }

  Workspace &Here;
  Memory &Heap;
  TermTable &Terms;
};

/// A domain whose state is a \c SlotMap. \p Derived says in `joined(Location,
/// Other)` what a slot holds after the present path or another.
template <typename Derived, typename Map>
class SlotDomain : public Domain<Map> {
public:
  using Slot = typename Map::Slot;
  struct Loop {
    std::optional<Map> Last;
    /// The locations that the loop changes.
    llvm::SetVector<LocId> Changed;
  };

  using Domain<Map>::Now;

  void join(const Map &Other) { joinAt(Now.differences(Other), Other); }

  bool closeLoop(Loop &Carried, const Map &Head) {
    const size_t Before = Carried.Changed.size();
    if (Carried.Last)
      joinAt(Carried.Changed, *Carried.Last);
    const bool Grew = llvm::any_of(Carried.Changed, [&](LocId L) {
      return !(Now.at(L) == Carried.Last->at(L));
    });
    for (const LocId L : Now.differences(Head))
      Carried.Changed.insert(L);
    Carried.Last = Now;
    return Grew || Carried.Changed.size() != Before;
  }

  void enterLoop(const Loop &Carried, NodeId /*At*/) {
    if (this->Here.Stage != Pass::Repeating)
      return joinAt(Carried.Changed, *Carried.Last);
    for (const LocId L : Carried.Changed)
      Now.edit(L) = Carried.Last->at(L);
  }

private:
  friend Derived;
  SlotDomain(Workspace &Here, Map Initial)
      : Domain<Map>(Here, std::move(Initial)) {}

  template <typename Range> void joinAt(const Range &Locs, const Map &Other) {
    std::vector<std::pair<LocId, Slot>> Changes;
    for (const LocId L : Locs)
      if (Slot Both = static_cast<Derived *>(this)->joined(L, Other);
          !(Both == Now.at(L)))
        Changes.emplace_back(L, std::move(Both));
    this->Here.Work += Changes.size();
    for (auto &[L, Both] : Changes)
      Now.edit(L) = std::move(Both);
  }
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_DOMAIN_H
