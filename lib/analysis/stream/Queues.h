// The order that streams and events put on the GPU's work, as vector clocks.
// Where a stream or an event is not known, it assumes the most order that there
// may be.

#ifndef THRUST_TIDY_LIB_ANALYSIS_STREAM_QUEUES_H
#define THRUST_TIDY_LIB_ANALYSIS_STREAM_QUEUES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace thrust_tidy::stream {

/// How much of each stream's work has come before.
using Clock = llvm::SmallVector<unsigned, 8>;

enum StreamId : unsigned {
  /// It may be any of the others.
  AnyStream,
  LegacyStream,
  PerThreadStream
};

/// A piece of work, by its place in its stream.
struct Ticket {
  StreamId Stream;
  unsigned Number;

  bool precedes(const Clock &Time) const {
    return Stream < Time.size() && Time[Stream] >= Number;
  }
};

class Queues {
public:
  StreamId create(bool IsBlocking);
  bool isBlocking(StreamId On) const { return Streams[On].IsBlocking; }
  Ticket enqueue(StreamId On);
  /// With \p IsCertain false, the event may still hold its earlier record.
  void record(std::optional<unsigned> Event, StreamId On, bool IsCertain);
  void makeWait(StreamId On, std::optional<unsigned> Event) {
    join(Streams[On].Time, timeOf(Event));
  }

  const Clock &timeOf(StreamId On) const { return Streams[On].Time; }
  Clock timeOf(std::optional<unsigned> Event) const;
  /// All that has been queued.
  Clock everything() const;

  /// The host waits until \p Time.
  void waitFor(const Clock &Time) { join(Done, Time); }
  /// All that the host has waited for.
  const Clock &done() const { return Done; }

private:
  struct Stream {
    bool IsBlocking = true;
    Clock Time;
  };
  static void join(Clock &Into, const Clock &Other);

  std::vector<Stream> Streams{3};
  llvm::DenseMap<unsigned, Clock> Events;
  /// The records of events that are not known.
  Clock Unnamed;
  Clock Done;
};

} // namespace thrust_tidy::stream

#endif // THRUST_TIDY_LIB_ANALYSIS_STREAM_QUEUES_H
