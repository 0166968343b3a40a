// The streams that may still have work. It errs the other way from Queues, so
// that a repair can rely on it: only a wait that is certain takes a stream out.

#ifndef THRUST_TIDY_LIB_ANALYSIS_STREAM_BACKLOG_H
#define THRUST_TIDY_LIB_ANALYSIS_STREAM_BACKLOG_H

#include "lib/analysis/ir/Terms.h"
#include "lib/analysis/run/Datum.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace thrust_tidy::stream {

class Backlog {
public:
  struct Busy {
    /// Nameless for a stream of which nothing is known.
    run::Datum Handle;
    enum : std::uint8_t {
      Legacy,
      Blocking,
      Other,
      /** Whatever unseen callers have queued. */ Callers
    } Is = Other;
    /// The fewest forks that have been open since it got its work.
    unsigned Doubts = 0;
  };

  void add(const Busy &New);
  /// The host waits for \p Handle, or with none for every stream.
  void finish(std::optional<run::Datum> Handle, unsigned Doubts);
  void leaveWay(unsigned Doubts);

  /// Whether new work on \p Stream comes after all that may be running.
  bool isCoveredBy(const Busy &Stream, bool IgnoresCallers) const;
  llvm::ArrayRef<Busy> streams() const { return All; }

private:
  llvm::SmallVector<Busy> All;
};

} // namespace thrust_tidy::stream

#endif // THRUST_TIDY_LIB_ANALYSIS_STREAM_BACKLOG_H
