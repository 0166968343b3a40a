// The part of Replay that keeps the work that the streams have not finished.

#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::stream {

/// cudaStreamLegacy and cudaStreamPerThread, cudaStreamNonBlocking, and
/// cudaErrorNotReady.
static constexpr int64_t LegacyHandle = 1, PerThreadHandle = 2,
                         NonBlockingFlag = 1, NotReady = 600;
/// More than a loop that gives up early would try.
static constexpr unsigned IdlePolls = 8;

StreamId Replay::streamOf(const Activation &F, Reg Handle) {
  const Datum Named = F.Registers[Handle];
  if (Named == Datum::of(0))
    return F.At.Inside->Code->HasOwnDefaultStream ? PerThreadStream
                                                  : LegacyStream;
  if (Named == Datum::of(LegacyHandle) || Named == Datum::of(PerThreadHandle))
    return Named.Value == LegacyHandle ? LegacyStream : PerThreadStream;
  return Named.Is == Datum::Address
             ? memoryOf(Named.Region).Stream.value_or(AnyStream)
             : AnyStream;
}

Backlog::Busy Replay::busy(const Activation &F, Reg Handle) {
  using Busy = Backlog::Busy;
  const StreamId On = streamOf(F, Handle);
  if (On == LegacyStream || On == PerThreadStream)
    return {Datum::of(On), On == LegacyStream ? Busy::Legacy : Busy::Blocking,
            Doubts};
  return {F.Registers[Handle],
          On != AnyStream &&
                  memoryOf(F.Registers[Handle].Region).IsSurelyBlocking
              ? Busy::Blocking
              : Busy::Other,
          Doubts};
}

std::optional<unsigned> Replay::eventOf(Datum Handle) {
  return Handle.Is == Datum::Address && memoryOf(Handle.Region).IsEvent
             ? std::optional(Handle.Region)
             : std::nullopt;
}

void Replay::waitFor(const Clock &Time, NodeId At) {
  Streams.waitFor(Time);
  llvm::erase_if(Unfinished, [&](const Pending &Each) {
    const bool IsDone = Each.Place.precedes(Streams.done());
    if (IsDone && At)
      retryWithout(At, Each.Doubts);
    return IsDone;
  });
  for (Pending &Each : Unfinished)
    Each.LastWait = At ? At : Each.LastWait;
}

void Replay::assumeWait(NodeId At) {
  waitFor(Streams.everything(), At);
  Running.add({{}, Backlog::Busy::Other, Doubts});
  LastRecords.clear();
  if (Capturing)
    Capturing->IsExact = false;
}

void Replay::retireNames() {
  for (Pending &Each : Unfinished)
    Each.KeepsName = false;
}

void Replay::waitForStream(StreamId On, NodeId At) {
  Streams.enqueue(On);
  waitFor(Streams.timeOf(On), At);
}

bool Replay::overlap(const Span &A, const Span &B, bool IsOnHost) {
  if (wholeOf(A.Region) != wholeOf(B.Region) ||
      (A.Does == Verb::Reads && B.Does == Verb::Reads) ||
      (A.IsAtomic && B.IsAtomic))
    return false;
  if (IsOnHost && A.Does == Verb::Allocates && B.Does == Verb::Frees)
    return false;
  if (A.IsAll || B.IsAll)
    return true;
  if (A.Region != B.Region)
    return false;
  // The host cannot know which bins of a histogram the data choose.
  if (!A.Offset || !B.Offset)
    return IsOnHost && A.IsAtomic;
  return *A.Offset < *B.Offset + B.Bytes && *B.Offset < *A.Offset + A.Bytes;
}

void Replay::check(const Work &New, const Clock &Time,
                   llvm::ArrayRef<Pending> Earlier) {
  if (Doubts > Outside.Chosen.Doubts)
    return;
  // Cooperative kernels on several GPUs order themselves.
  for (const Pending &Old : llvm::reverse(Earlier))
    for (const Span &A : Old.Place.precedes(Time) ||
                                 (Old.Does.IsCooperative && New.IsCooperative)
                             ? llvm::ArrayRef<Span>()
                             : llvm::ArrayRef(Old.Does.Spans))
      for (const Span &B : New.Spans)
        if (overlap(A, B, /*IsOnHost=*/!New.Stream)) {
          Conflict &Found = Conflicts.emplace_back(Conflict{
              Old.Does, New, Regions[wholeOf(A.Region)].Node, Old.LastWait,
              Old.KeepsName, HasSpinningKernel, Capturing.has_value()});
          for (const Pending &Also : Earlier)
            Found.NeedsOneStream &=
                Also.Place.precedes(Streams.timeOf(Old.Place.Stream)) ||
                llvm::none_of(Also.Does.Spans,
                              [&](const Span &Each) {
                                return wholeOf(Each.Region) ==
                                       wholeOf(A.Region);
                              }) ||
                Also.Place.precedes(Time);
          Found.First.Spans = {A};
          Found.Second.Spans = {B};
          // One wait would repair all that follows from this.
          return waitFor(Streams.everything(), NoNode);
        }
}

void Replay::touchOnHost(std::optional<Span> Touched, NodeId Node) {
  if (Touched && !Unfinished.empty() &&
      spaceOf(Touched->Region) != Space::Device)
    check({Node, Within, Position, std::nullopt, NoNode, {*Touched}},
          Streams.done(), Unfinished);
}

void Replay::begin(const Activation &F, Reg Stream, NodeId Node) {
  const StreamId On = streamOf(F, Stream);
  if (On == AnyStream && !Makers.empty())
    retryWithCount(/*Turns=*/2);
  Open = {Node, Within, Position, On, Makers.lookup(On)};
  OpenOn = busy(F, Stream);
  IsEmpty = IsVague = IsNode = false;
}

void Replay::submit(Submit::Kind Returns) {
  if (!Open)
    return;
  Work New = *std::exchange(Open, std::nullopt);
  if (!IsNode)
    Running.add(OpenOn);
  const auto Has = [&](std::initializer_list<Space> Spaces,
                       std::optional<Verb> Does = std::nullopt) {
    return llvm::any_of(New.Spans, [&](const Span &Each) {
      return Does.value_or(Each.Does) == Each.Does &&
             llvm::is_contained(Spaces, Each.In);
    });
  };
  const bool Copies =
      Returns == Submit::LikeCopy || Returns == Submit::LikeAsyncCopy;
  const bool IsStaged = Copies && Has({Space::Host}, Verb::Reads) &&
                        Has({Space::Device}, Verb::Writes);
  // Memory of which nothing is known may be pageable.
  const bool MayBePageable = IsVague || Has({Space::Host, Space::Unknown});
  if (IsEmpty || capture(New, Copies && MayBePageable))
    return;
  bool Waits = Returns == Submit::WhenDone;
  if (Waits)
    Running.finish(OpenOn.Handle, Doubts);
  if (Returns == Submit::LikeFill)
    Waits = MayBePageable || Has({Space::Pinned});
  else if (Returns == Submit::LikeCopy && !IsStaged)
    Waits = MayBePageable || Has({Space::Pinned, Space::Managed}) ||
            New.Spans.size() < 2;
  else if (Copies && !IsStaged)
    Waits = MayBePageable || (Has({Space::Pinned}, Verb::Reads) &&
                              Has({Space::Pinned}, Verb::Writes));
  const StreamId On = *New.Stream;
  if (IsStaged)
    waitForStream(On, NoNode);
  const Ticket Place = Streams.enqueue(On);
  check(New, Streams.timeOf(On), Unfinished);
  if (Waits)
    return waitFor(Streams.timeOf(On), New.Node);
  if (IsStaged)
    llvm::erase_if(New.Spans,
                   [](const Span &Each) { return Each.Does == Verb::Reads; });
  if (Unfinished.size() == MaxUnfinished)
    Unfinished.erase(Unfinished.begin());
  Unfinished.push_back({std::move(New), Place, Doubts});
}

void Replay::order(Activation &F, const Order &Fact) {
  const StreamId On = streamOf(F, Fact.Stream);
  const Datum Other = F.Registers[Fact.Other];
  if (Open)
    return;
  switch (Fact.Does) {
  case Order::Create:
    retireNames();
    retryWithCount(/*Turns=*/0);
    if (const Datum Handle = F.Registers[Fact.Stream];
        Handle.Is == Datum::Address) {
      const StreamId Made = Streams.create(/*IsBlocking=*/!(
          F.Registers[Fact.Flags] == Datum::of(NonBlockingFlag)));
      memoryOf(Handle.Region).Stream = Made;
      memoryOf(Handle.Region).IsSurelyBlocking =
          F.Registers[Fact.Flags] == Datum::of(0);
      Makers[Made] = Fact.Node;
    }
    return;
  case Order::Record:
    followEvent(F, Fact, On);
    return Streams.record(
        eventOf(Other), On,
        /*IsCertain=*/Capturing ? Capturing->IsExact : Doubts == 0);
  case Order::StreamWaits:
    if (On == AnyStream && !Makers.empty())
      retryWithCount(/*Turns=*/2);
    followEvent(F, Fact, On);
    for (Pending &Each : Unfinished)
      Each.LastWait = Fact.Node;
    return Streams.makeWait(On, eventOf(Other));
  case Order::PollStream:
  case Order::PollEvent:
    // A poll says "not yet" at first, so that the run sees what the code does
    // then.
    if (++Polls[Fact.Node] <= IdlePolls && Doubts == 0) {
      Status = NotReady;
      return;
    }
    Polls.erase(Fact.Node);
    return Fact.Does == Order::PollStream
               ? waitForStream(On, Fact.Node)
               : waitFor(Streams.timeOf(eventOf(Other)), Fact.Node);
  case Order::WaitForStream:
    Running.finish(busy(F, Fact.Stream).Handle, Doubts);
    return waitForStream(On, Fact.Node);
  case Order::WaitForEvent:
    return waitFor(Streams.timeOf(eventOf(Other)), Fact.Node);
  case Order::Unregister:
    if (Other.points())
      memoryOf(wholeOf(Other.Region)).IsRegistered = false;
    return waitFor(Streams.everything(), Fact.Node);
  case Order::WaitForDevice:
    Running.finish(std::nullopt, Doubts);
    return waitFor(Streams.everything(), Fact.Node);
  case Order::MayWait:
    return assumeWait(Fact.Node);
  case Order::Release:
    // cudaFree does not wait if a stream has allocated the memory.
    if (!Other.points() || !memoryOf(Other.Region).IsOrdered)
      return waitFor(Streams.everything(), Fact.Node);
    return check({Fact.Node,
                  Within,
                  Position,
                  std::nullopt,
                  NoNode,
                  {*spanOf(Datum::at(Other.Region), {}, Verb::Frees)}},
                 Streams.done(), Unfinished);
  case Order::Allocate:
  case Order::Free:
    begin(F, Fact.Stream, Fact.Node);
    if (Other.points())
      memoryOf(Other.Region).IsOrdered = true;
    if (const std::optional<Span> All =
            spanOf(Other, {},
                   Fact.Does == Order::Free ? Verb::Frees : Verb::Allocates))
      Open->Spans.push_back(*All);
    return submit(Submit::AtOnce);
  case Order::BeginCapture:
    return beginCapture(On, Fact.Node);
  case Order::EndCapture:
    return endCapture(F, Fact);
  case Order::MakeGraph:
    return makeGraph(Other, {});
  case Order::CopyGraph:
    if (const Graph *Original = graphOf(F.Registers[Fact.Stream]))
      makeGraph(Other, *Original);
    return;
  case Order::LaunchGraph:
    return launchGraph(F, Fact);
  case Order::ChangeGraph:
    return Graphs.assign(Graphs.size(), {{}, /*Awaited=*/0});
  }
}

} // namespace thrust_tidy::stream
