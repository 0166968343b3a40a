// The part of Replay that follows stream capture, and the work that graphs
// hold.

#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::stream {

void Replay::Graph::add(const Work &Node, bool CopiesPageable) {
  llvm::append_range(Spans, Node.Spans);
  if (CopiesPageable)
    Awaited = Spans.size();
}

Replay::Graph *Replay::graphOf(Datum Handle) {
  const std::optional<unsigned> Index = Handle.Is == Datum::Address
                                            ? memoryOf(Handle.Region).Graph
                                            : std::nullopt;
  return Index ? &Graphs[*Index] : nullptr;
}

void Replay::makeGraph(Datum Address, Graph Made) {
  const unsigned Handle = addRegion({run::Region::Global}).Region;
  memoryOf(Handle).Graph = Graphs.size();
  Graphs.push_back(std::move(Made));
  store(Address.points() ? Address : resolve(Address), Datum::at(Handle));
}

void Replay::beginCapture(StreamId On, NodeId Node) {
  if (Capturing)
    ++Capturing->Nested;
  else
    Capturing = {Node, Doubts, {On}};
  if (On == AnyStream || On == LegacyStream || Capturing->Nested != 0) {
    Capturing->Members.clear();
    Capturing->IsExact = false;
  }
}

void Replay::endCapture(const Activation &F, const Order &Fact) {
  if (!Capturing || Capturing->Members.empty()) {
    if (Capturing && Capturing->Nested-- == 0)
      Capturing.reset();
    return;
  }
  Capture Ended = *std::exchange(Capturing, std::nullopt);
  const StreamId First = Ended.Members.front();
  Streams.enqueue(First);
  Ended.Made.HasNoEvents = Ended.IsExact;
  NodeId Unjoined = NoNode;
  for (const Pending &Each : Ended.Recorded)
    if (!Each.Place.precedes(Streams.timeOf(First)))
      Unjoined = Each.Does.Node;
  if (Unjoined && Ended.IsExact)
    Breaches.push_back({Breach::Unjoined, Fact.Node, Ended.Began, Unjoined});
  else
    makeGraph(F.Registers[Fact.Other], std::move(Ended.Made));
}

/// Nothing is known of a capture once it is broken.
void Replay::breach(Breach::Kind Is, NodeId Node, NodeId Cause) {
  Breaches.push_back({Is, Node, Capturing->Began, Cause});
  Capturing->IsExact = false;
}

void Replay::checkLeftOut(const Work &New) {
  if (New.Stream == LegacyStream &&
      Streams.isBlocking(Capturing->Members.front()))
    return breach(Breach::OnLegacyStream, New.Node, NoNode);
  for (const Pending &Old : llvm::reverse(Capturing->Recorded))
    for (const Span &A : Old.Does.Spans)
      for (const Span &B : New.Spans)
        if (B.Does == Verb::Reads && overlap(A, B, /*IsOnHost=*/false))
          return breach(Breach::LeftOut, New.Node, Old.Does.Node);
}

bool Replay::capture(Work &New, bool CopiesPageable) {
  const bool IsMember =
      Capturing && llvm::is_contained(Capturing->Members, *New.Stream);
  if (!IsNode && !IsMember) {
    if (Capturing && *New.Stream == AnyStream)
      Capturing->IsExact = false;
    if (Capturing && Capturing->IsExact)
      checkLeftOut(New);
    return Capturing && !Capturing->IsExact;
  }
  for (Span &Each : New.Spans)
    Each.Inner = Each.Inner ? Each.Inner : New.Node;
  if (IsNode) {
    if (Graph *Into = graphOf(OpenOn.Handle))
      Into->add(Doubts == 0 ? New : Work(), CopiesPageable);
    return true;
  }
  Capturing->Made.add(Doubts == Capturing->Doubts ? New : Work(),
                      CopiesPageable);
  const Ticket Place = Streams.enqueue(*New.Stream);
  check(New, Streams.timeOf(*New.Stream), Capturing->Recorded);
  if (Capturing->Recorded.size() < MaxUnfinished)
    Capturing->Recorded.push_back({std::move(New), Place, Doubts});
  return true;
}

/// A stream joins a capture by waiting for an event that was recorded in it.
void Replay::followEvent(const Activation &F, const Order &Fact, StreamId On) {
  const std::optional<unsigned> Event = eventOf(F.Registers[Fact.Other]);
  const bool Records = Fact.Does == Order::Record,
             IsMember = Capturing && llvm::is_contained(Capturing->Members, On);
  // With a flag, the call becomes a node of the graph.
  if (Capturing && (!Event || On == AnyStream ||
                    !(F.Registers[Fact.Flags] == Datum::of(0)) ||
                    Doubts > Capturing->Doubts))
    Capturing->IsExact = false;
  if (!Event && Records)
    LastRecords.clear();
  if (!Event)
    return;
  NodeId &Recorded = LastRecords[*Event];
  if (Records) {
    Recorded = !IsMember && (Capturing ? Capturing->IsExact : Doubts == 0)
                   ? Fact.Node
                   : NoNode;
    if (IsMember)
      Capturing->Events.insert(*Event);
    else if (Capturing)
      Capturing->Events.erase(*Event);
  } else if (IsMember && Recorded && Capturing->IsExact) {
    breach(Breach::ForeignEvent, Fact.Node, Recorded);
  } else if (Capturing && Capturing->IsExact && !IsMember &&
             Capturing->Events.contains(*Event)) {
    Capturing->Members.push_back(On);
  }
}

void Replay::launchGraph(const Activation &F, const Order &Fact) {
  const Datum Handle = F.Registers[Fact.Other];
  const Graph *Launched = graphOf(Handle);
  const StreamId On = streamOf(F, Fact.Stream);
  // The launches of one graph run in turn, as if it were an event.
  const std::optional<unsigned> Event = Launched && Launched->HasNoEvents
                                            ? std::optional(Handle.Region)
                                            : std::nullopt;
  Streams.makeWait(On, Event);
  const Graph Does = Launched ? *Launched : Graph{{}, /*Awaited=*/0};
  const auto Queue = [&](llvm::ArrayRef<Span> Spans, Submit::Kind Returns) {
    begin(F, Fact.Stream, Fact.Node);
    Open->Spans = Spans;
    submit(Returns);
  };
  if (Does.Awaited)
    Queue(llvm::ArrayRef(Does.Spans).take_front(*Does.Awaited),
          Submit::WhenDone);
  Queue(llvm::ArrayRef(Does.Spans).drop_front(Does.Awaited.value_or(0)),
        Submit::AtOnce);
  Streams.record(Event, On, /*IsCertain=*/false);
}

} // namespace thrust_tidy::stream
