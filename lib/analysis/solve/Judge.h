// Decides whether memory is wrong for a use, and keeps the faults.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_JUDGE_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_JUDGE_H

#include "lib/analysis/solve/Demand.h"
#include <map>

namespace thrust_tidy::solve {

struct Fault {
  enum Kind : std::uint8_t {
    /// Every target is wrong for the use.
    Misplaced,
    /// Every target has been freed.
    Dangling,
    /// The allocation is held only by the parameter that is the use's node.
    Lost,
  };
  Kind Is;
  Demand What;
  TraceId FreedBy = 0;
};

/// A set of spaces.
class Spaces {
public:
  void add(Space S) { Bits |= 1U << unsigned(S); }
  void add(Spaces Other) { Bits |= Other.Bits; }
  /// Records that unseen callers may add any space.
  void open() { Bits |= OpenBit; }

  bool has(Space S) const { return Bits & (1U << unsigned(S)); }
  bool isOpen() const { return Bits & OpenBit; }
  bool empty() const { return (Bits & ~OpenBit) == 0; }
  /// Whether it is not empty and has nothing but \p Allowed.
  bool within(std::initializer_list<Space> Allowed) const;

  auto members() { return std::tie(Bits); }

private:
  static constexpr unsigned OpenBit = 1U << 7;
  unsigned Bits = 0;
};

class Judge {
public:
  explicit Judge(Memory &Heap) : Heap(Heap) {}

  /// Records a fault if \p U is one. Returns whether the caller or the
  /// invariants have still to decide on \p U, which may then ask for less.
  bool examine(Demand &U);
  /// Stops asking for the space of \p U, which will never be known.
  void abandon(Demand &U);
  void add(Fault F) { Faults.push_back(std::move(F)); }

  const std::vector<Fault> &faults() const { return Faults; }
  /// Every space that an operand has had.
  Spaces &seen(NodeId Node, unsigned Part) { return Seen[{Node, Part}]; }
  Spaces seen(NodeId Node, unsigned Part) const;
  const auto &operands() const { return Seen; }
  /// Whether the program may have mapped the host memory \p L for the GPU.
  bool isRegistered(LocId L) const;

private:
  NodeId siteOf(LocId L) const;

  Memory &Heap;
  std::vector<Fault> Faults;
  std::map<std::pair<NodeId, unsigned>, Spaces> Seen;
  llvm::SmallVector<LocId> Registered;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_JUDGE_H
