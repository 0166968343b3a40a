// What the threads of one block have been seen to do.

#ifndef THRUST_TIDY_LIB_ANALYSIS_KERNEL_TRACE_H
#define THRUST_TIDY_LIB_ANALYSIS_KERNEL_TRACE_H

#include "lib/analysis/kernel/Launch.h"
#include "lib/analysis/run/Datum.h"
#include <optional>
#include <vector>

namespace thrust_tidy::kernel {

using run::Region;

struct Touch {
  NodeId Node = NoNode;
  unsigned Region = 0;
  std::optional<int64_t> Offset;
  int64_t Bytes = 1;
  /// \c Unknown for code that is not followed, which may keep the address.
  AccessMode Mode = AccessMode::Unknown;
  Ordering Is = Ordering::Plain;
  /// Whether it happens whatever the data are.
  bool IsCertain = false;
  /// Whether something that is not modelled may have ordered the thread with
  /// others: since the last barrier, or at any time.
  bool IsFenced = false, WasFenced = false;
  /// Counts through the block, x first.
  unsigned Thread = 0;
  /// How many barriers of its block the thread has passed, and of its grid.
  unsigned Phase = 0, GridPhase = 0;
  /// These stand for all the barriers that it has passed: of its block, and of
  /// its warp since.
  int64_t Passed = 0, PassedInWarp = 0;
  /// Stands for what it stores. Threads that store the same have the same.
  int64_t Value = 0;
  /// As in \c Interpreter.
  unsigned Within = 0, Position = 0;
};

/// A barrier or a collective that a thread has come to.
struct Arrival {
  Barrier::Kind Of;
  NodeId Node;
  std::optional<int64_t> Mask;
  /// Whether the way to it depends on no data but those of the guesses.
  bool IsCertain;
  /// Stands for the guesses that the thread has made.
  int64_t Guesses;
  unsigned Within, Position;
};

struct Course {
  unsigned Thread = 0;
  std::vector<Arrival> Arrivals;
  int64_t Guesses = 0;
  /// Whether it was followed to its end.
  bool IsWhole = false;
  /// Whether a return statement of the kernel has ended it.
  bool HasReturned = false;
};

struct Trace {
  Triple Block{};
  /// Those of one thread are together, and in order.
  std::vector<Touch> Touches;
  std::vector<Course> Threads;
  /// So many of them, the first, stand for the block. The others run if they
  /// are cheap.
  size_t Scouts = 0;
  /// Every thread of the block was followed through the phases before this one.
  unsigned WholePhases = ~0U;
  /// Whether the data decide on no barrier.
  bool HasSurePhases = true;
  /// Whether a thread has used up its steps, or so many that its loops were cut
  /// short.
  bool IsCapped = false;
};

} // namespace thrust_tidy::kernel

#endif // THRUST_TIDY_LIB_ANALYSIS_KERNEL_TRACE_H
