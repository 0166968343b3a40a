#include "lib/analysis/stream/Queues.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace thrust_tidy::stream {

void Queues::join(Clock &Into, const Clock &Other) {
  Into.resize(std::max(Into.size(), Other.size()));
  for (const auto [Own, Theirs] : llvm::zip(Into, Other))
    Own = std::max(Own, Theirs);
}

StreamId Queues::create(bool IsBlocking) {
  Streams.push_back({IsBlocking});
  return StreamId(Streams.size() - 1);
}

Ticket Queues::enqueue(StreamId On) {
  Stream &Own = Streams[On];
  join(Own.Time, Done);
  for (const auto [Id, Other] : llvm::enumerate(Streams))
    if (On == AnyStream || Id == AnyStream ||
        (On == LegacyStream && Other.IsBlocking) ||
        (Id == LegacyStream && Own.IsBlocking))
      join(Own.Time, Other.Time);
  Own.Time.resize(Streams.size());
  return {On, ++Own.Time[On]};
}

void Queues::record(std::optional<unsigned> Event, StreamId On,
                    bool IsCertain) {
  enqueue(On);
  Clock &Held = Event ? Events[*Event] : Unnamed;
  if (Event && IsCertain)
    Held.clear();
  join(Held, Streams[On].Time);
}

Clock Queues::timeOf(std::optional<unsigned> Event) const {
  if (!Event)
    return everything();
  Clock Time = Unnamed;
  join(Time, Events.lookup(*Event));
  return Time;
}

Clock Queues::everything() const {
  Clock Time;
  for (const Stream &Each : Streams)
    join(Time, Each.Time);
  return Time;
}

} // namespace thrust_tidy::stream
