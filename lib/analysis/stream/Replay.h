// Runs host code, and a few threads of each kernel that it starts, to see which
// memory each piece of queued work uses and what it is ordered with.

#ifndef THRUST_TIDY_LIB_ANALYSIS_STREAM_REPLAY_H
#define THRUST_TIDY_LIB_ANALYSIS_STREAM_REPLAY_H

#include "lib/analysis/run/Interpreter.h"
#include "lib/analysis/stream/Backlog.h"
#include "lib/analysis/stream/Outcomes.h"
#include "lib/analysis/stream/Queues.h"
#include "lib/analysis/stream/Unknowns.h"
#include "llvm/ADT/DenseSet.h"
#include <array>
#include <vector>

namespace thrust_tidy::stream {

using namespace ir;
using run::Datum;

/// Bytes that something reads or writes.
struct Span {
  unsigned Region = 0;
  /// Nothing if the data choose the place.
  std::optional<int64_t> Offset;
  /// At least so many.
  int64_t Bytes = 1;
  Verb Does = Verb::Reads;
  /// Whether it is all of its allocation.
  bool IsAll = false;
  /// The access in a kernel or a callback.
  NodeId Inner = NoNode;
  bool IsAtomic = false;
  /// As it is allocated, or else as the call declares it.
  Space In = Space::Unknown;
};

/// Queued work, or an access by the host.
struct Work {
  NodeId Node = NoNode;
  unsigned Within = 0, Position = 0;
  /// Nothing for the host.
  std::optional<StreamId> Stream;
  /// Where its stream is made.
  NodeId Made = NoNode;
  std::vector<Span> Spans;
  /// Whether it is a kernel whose whole grid waits at a barrier.
  bool IsCooperative = false;
};

/// Each side has only the span that conflicts.
struct Conflict {
  Work First, Second;
  NodeId Buffer = NoNode, Wait = NoNode;
  /// Whether a wait for the first one's stream, by its name, covers all the
  /// work on the buffer.
  bool NeedsOneStream = false;
  /// Whether a kernel may be waiting for the host.
  bool MayHang = false;
  /// Whether a stream is being captured, so that the host must not wait.
  bool IsInCapture = false;
};

class Replay : public run::Interpreter {
public:
  Replay(solve::Inspector &Program, run::Outlines &Outlined, Choice Chosen)
      : Interpreter(Program, Outlined), Outside(std::move(Chosen)) {}

  /// Whether \p Root, or a function that it calls, queues work.
  bool queuesWork(const solve::Solution &Root) {
    return outlineOf(Root).HasEvent.any();
  }
  /// Runs \p Root with arguments that are not known, and with nothing queued.
  void replay(const solve::Solution &Root);

  std::vector<Conflict> Conflicts;
  std::vector<Breach> Breaches;
  std::vector<Placement> Placements;
  /// Numbers with which another run would see more.
  std::vector<Choice> Retries;
  /// The functions that have run.
  llvm::DenseSet<const solve::Solution *> Entered;

private:
  /// Work beyond these is forgotten.
  static constexpr size_t MaxUnfinished = 128;

  /// What is known of a region beside its size.
  struct Memory {
    Space In = Space::Unknown;
    Datum Bytes;
    /// Set for a part, at an unknown offset, of this region.
    std::optional<unsigned> Whole;
    bool IsGlobal = false;
    bool IsRegistered = false;
    /// Whether a stream has allocated it.
    bool IsOrdered = false;
    bool IsEvent = false;
    std::optional<StreamId> Stream;
    /// \c Queues takes a stream with unknown flags for a blocking one too.
    bool IsSurelyBlocking = false;
    /// An index in \c Graphs.
    std::optional<unsigned> Graph;
  };

  struct Pending {
    Work Does;
    Ticket Place;
    /// The number of open forks when it was queued.
    unsigned Doubts;
    NodeId LastWait = NoNode;
    /// Whether no stream has been made or destroyed since.
    bool KeepsName = true;
  };
  struct Graph {
    void add(const Work &Node, bool CopiesPageable);
    /// Some of the memory that it uses.
    std::vector<Span> Spans;
    /// A launch returns only when a copy of pageable memory is done. These many
    /// spans are those up to the last such copy.
    std::optional<size_t> Awaited;
    /// Whether it is known to have no node that records an event or waits for
    /// one.
    bool HasNoEvents = false;
  };
  struct Capture {
    NodeId Began;
    unsigned Doubts;
    /// The first began it, and the others have waited for its events.
    llvm::SmallVector<StreamId> Members;
    llvm::DenseSet<unsigned> Events;
    std::vector<Pending> Recorded;
    Graph Made;
    /// Whether no other stream can be a member.
    bool IsExact = true;
    /// How many more have begun since.
    unsigned Nested = 0;
  };

  // Replay.cpp: the host's values and memory.
  void observe(Activation &F, const Fact &Any) override;
  Datum outside(Activation &F, Reg Result, std::optional<Scalar> Holds,
                Datum Address) override;
  bool remembers(Datum Address, Datum New) override;
  bool isEvent(const Fact &Any) const override;
  bool cutsShort(const Activation &F, const Loop &Turning) override;
  std::optional<unsigned> guess(Activation &F, unsigned Block,
                                llvm::ArrayRef<unsigned> Ways) override;
  /// Whether the loop that begins at \p Head does.
  bool makesStreams(const Activation &F, unsigned Head);
  void callUnseen(const Call &Fact) override;
  bool call(Activation &F, const Call &Fact) override;
  Datum resolve(Datum Pointer) override;
  Datum shift(Datum Pointer, Datum Bytes) override;
  void leaveWay(bool Repeats) override;
  void leaveFunction(Activation &F) override;
  void derive(Datum Result, Datum A, Datum B) override;
  Datum fresh() { return Outside.fresh(); }
  Memory &memoryOf(unsigned Region);
  unsigned wholeOf(unsigned Region) {
    return memoryOf(Region).Whole.value_or(Region);
  }
  Space spaceOf(unsigned Region);
  void use(Activation &F, const Use &Fact);
  std::optional<Span> spanOf(Datum Pointer, Datum Bytes, Verb Does);

  // Footprint.cpp: the memory that a kernel uses.
  void launch(Activation &F, const Call &Fact);
  void addLastElements(Activation &F, const Call &Fact, Span Second);
  std::vector<Span> runThread(Activation &F, const Call &Fact, int64_t Number);

  // Placements.cpp.
  void place(const Activation &F, NodeId Algorithm, Datum Data);
  /// Whether the code that has set \p Value would give the same again now.
  bool holdsStill(const Activation &F, Reg Value) const;

  // Retries.cpp: the unknown values that decide on streams and waits.
  void noteBranch(Activation &F, unsigned Block, bool EndsLoop);
  /// Asks for a run that knows how often the innermost loop turns which has had
  /// \p Turns.
  void retryWithCount(unsigned Turns);
  void retryWithout(NodeId Wait, unsigned Outer);

  // Graphs.cpp: captures, and the work that graphs hold.
  Graph *graphOf(Datum Handle);
  void makeGraph(Datum Address, Graph Made);
  void beginCapture(StreamId On, NodeId Node);
  void endCapture(const Activation &F, const Order &Fact);
  void breach(Breach::Kind Is, NodeId Node, NodeId Cause);
  void checkLeftOut(const Work &New);
  /// False if \p New is not captured, and runs.
  bool capture(Work &New, bool CopiesPageable);
  void followEvent(const Activation &F, const Order &Fact, StreamId On);
  void launchGraph(const Activation &F, const Order &Fact);

  // Pending.cpp: streams, and the work that they have not finished.
  StreamId streamOf(const Activation &F, Reg Handle);
  std::optional<unsigned> eventOf(Datum Handle);
  Backlog::Busy busy(const Activation &F, Reg Handle);
  void begin(const Activation &F, Reg Stream, NodeId Node);
  void submit(Submit::Kind Returns);
  void order(Activation &F, const Order &Fact);
  void waitFor(const Clock &Time, NodeId At);
  /// For a call that may have waited for anything, and may have queued
  /// anything.
  void assumeWait(NodeId At);
  void retireNames();
  void waitForStream(StreamId On, NodeId At);
  /// Reports what \p New conflicts with, among the \p Earlier work that does
  /// not precede \p Time.
  void check(const Work &New, const Clock &Time,
             llvm::ArrayRef<Pending> Earlier);
  void touchOnHost(std::optional<Span> Touched, NodeId Node);
  bool overlap(const Span &A, const Span &B, bool IsOnHost);

  std::vector<Memory> Memories;
  Unknowns Outside;
  /// What ends each turn of a loop, by its scope, and what decides each open
  /// fork.
  llvm::DenseMap<unsigned, Source> Counts;
  llvm::SmallVector<Source> Tests;
  bool WantsCount = false;
  Backlog Running;
  std::vector<Graph> Graphs;
  std::optional<Capture> Capturing;
  /// Each event's latest record, if that is certain and in no capture.
  llvm::DenseMap<unsigned, NodeId> LastRecords;
  Queues Streams;
  llvm::DenseMap<unsigned, NodeId> Makers;
  /// What \c makesStreams has found.
  llvm::DenseMap<std::pair<const Body *, unsigned>, bool> StreamLoops;
  std::vector<Pending> Unfinished;
  /// The work whose facts are running.
  std::optional<Work> Open;
  /// Whether \c Open has an operand that is null, or that is not known.
  bool IsEmpty = false, IsVague = false;
  /// Its stream, or the graph that it is a node of.
  Backlog::Busy OpenOn;
  bool IsNode = false;
  bool HasSpinningKernel = false;
  /// How often each poll has said "not yet", and what the last one returns.
  llvm::DenseMap<unsigned, unsigned> Polls;
  int64_t Status = 0;
  /// The steps that the run began with.
  int64_t Allowed = 0;
  unsigned Depth = 0;

  /// By \c Dimension and axis, for the launch at hand.
  std::array<std::array<Datum, 3>, 4> Coordinates{};
  NodeId Shaped = NoNode;
  bool IsOnDevice = false;
};

} // namespace thrust_tidy::stream

#endif // THRUST_TIDY_LIB_ANALYSIS_STREAM_REPLAY_H
