// What a function and its callees do with memory, and in which order.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_TIMELINE_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_TIMELINE_H

#include "lib/analysis/solve/Inspector.h"
#include "llvm/ADT/BitVector.h"

namespace thrust_tidy::rules {

using namespace solve; // NOLINT(google-build-using-namespace)

class Timeline {
public:
  struct Entry {
    Context At;
    /// The call in each function on the way, the outermost first, and then the
    /// fact itself.
    llvm::SmallVector<std::pair<const Body *, Moment>, 3> Way;
    /// Null for a run of unseen code.
    const Use *Does;
    Value Pointer;
    /// The context of the kernel that it is in, if any.
    Context Kernel;
  };

  Timeline(const Solution &Root, Inspector &Program);

  /// False only if \p First never runs before \p Second.
  bool mayPrecede(const Entry &First, const Entry &Second);
  bool mayPrecede(const Body &Code, Moment First, Moment Second);
  /// Whether \p First comes later in the code, so that it precedes \p Second
  /// only from an earlier turn of a loop.
  bool follows(const Entry &First, const Entry &Second);
  /// Whether a thread that gets to \p Second has passed \p First, both of one
  /// launch.
  static bool dominates(const Entry &First, const Entry &Second);
  /// Whether the first turn of the host's loops gets to \p E, or to its launch.
  bool runsInFirstTurn(const Entry &E);
  /// Whether \p First can run again before \p Second has.
  bool repeatsBefore(const Entry &First, const Entry &Second);
  /// Whether a loop runs \p E or one of the calls on the way to it.
  bool repeats(const Entry &E);

  std::vector<Entry> Entries;
  /// Whether there were too many calls to list, or the order is a graph's.
  bool IsPartial = false;

private:
  void add(Entry Outer);

  Inspector &Program;
  size_t Activations = 0;
  llvm::DenseMap<std::pair<const Body *, unsigned>, llvm::BitVector> Later;
};

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_TIMELINE_H
