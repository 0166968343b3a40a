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
    /// The stream that it is queued on, or the graph that has it as a node.
    TermId Queue = NoTerm;
    bool IsNode = false;
  };

  /// False if there are too many calls to list.
  static bool canList(const Solution &Root);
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
  /// Whether the host goes on from \p First to \p Second, or to its launch,
  /// with no test but those of loops.
  bool leadsTo(const Entry &First, const Entry &Second);
  /// Whether the first turn of the host's loops gets to \p E, or to its launch.
  bool runsInFirstTurn(const Entry &E);
  /// Whether \p First can run again before \p Second has.
  bool repeatsBefore(const Entry &First, const Entry &Second);
  /// Whether a loop runs \p E or one of the calls on the way to it.
  bool repeats(const Entry &E);

  /// When \p E first runs: there and then, or at the launch of its graph. Null
  /// if no launch is known to run it.
  const Entry *firstRunOf(const Entry &E);
  /// Whether one stream captures \p First, and then \p Second.
  bool areCapturedInOrder(const Entry &First, const Entry &Second);

  std::vector<Entry> Entries;

private:
  /// A call that makes, changes or launches a graph.
  struct GraphCall {
    Entry Where;
    const Order *Fact;
  };

  void add(Entry Outer);
  /// The call that begins the capture in which \p E lies; else null.
  const GraphCall *captureOf(const Entry &E);
  /// The first call of the kind \p Does after \p E that is given \p Graph, if
  /// that is known.
  const GraphCall *next(const Entry &E, Order::Kind Does,
                        TermId Graph = NoTerm);

  Inspector &Program;
  std::vector<GraphCall> GraphCalls;
  llvm::DenseMap<std::pair<const Body *, unsigned>, llvm::BitVector> Later;
};

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_TIMELINE_H
