// What the rules find, as plain data that can go from one unit to another.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_REPORTS_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_REPORTS_H

#include "lib/analysis/solve/Inspector.h"
#include "lib/analysis/solve/Samples.h"
#include "lib/analysis/stream/Outcomes.h"

namespace thrust_tidy::rules {

using namespace solve; // NOLINT(google-build-using-namespace)

/// A use of memory that is in the wrong place, is gone, or is lost.
struct MemoryFault {
  Fault::Kind Is = Fault::Misplaced;
  UseKind How = UseKind::Access;
  AccessMode Mode = AccessMode::Unknown;
  Space Needs = Space::Unknown;
  NodeId Node = NoNode;
  unsigned Part = 0;
  /// As in \c Demand.
  NodeId Entry = NoNode, Caller = NoNode;
  Crossing Crossed;
  /// These describe the first of the objects that the pointer may point to.
  Space In = Space::Unknown;
  Owner Owned = Owner::Unknown;
  bool IsStandIn = false;
  std::vector<Step> Trace, Freed;
  bool HasOneTarget = true;
  /// Whether the program may have mapped one of the objects for the GPU.
  bool IsRegistered = false;

  NodeId home() const;
  auto members() {
    return std::tie(Is, How, Mode, Needs, Node, Part, Entry, Caller, Crossed,
                    In, Owned, IsStandIn, Trace, Freed, HasOneTarget,
                    IsRegistered);
  }
};

/// A size in bytes that contradicts the type of its pointer.
struct WrongByteCount {
  enum Kind : std::uint8_t {
    Elements,
    SizeOfPointer,
    SizeOfContainer,
    SizeOfTwice,
    SizeOfOther,
    /// The size is right, and \c Entry passes it on as a number of elements.
    BytesAsLimit,
    /// The size is zero, and the memory is the scratch at \c Evidence.
    NoScratch
  };
  Kind Is = Elements;
  /// The call, and its argument that is the size.
  NodeId Call = NoNode, Bytes = NoNode;
  /// The calls that lead to it if the mistake is theirs, the innermost first.
  std::vector<NodeId> Calls;
  /// The element count or the sizeof that is wrong.
  NodeId Wrong = NoNode;
  /// Where the count counts elements, or the other sizeof.
  NodeId Evidence = NoNode;
  /// Whether that is the limit of an index.
  bool IsLimit = false;
  /// The argument that hands the count to the evidence, if one does.
  NodeId Entry = NoNode;
  /// A pointer that has the type of the elements.
  NodeId Pointer = NoNode;
  std::string Element;
  /// As in \c Type.
  uint64_t ElementKey = 0;
  /// Whether the wrong sizeof is multiplied by a number of elements.
  bool HasCount = false;
  /// Where the buffers of the call are declared or allocated.
  std::vector<NodeId> Buffers;

  NodeId home() const { return Is == BytesAsLimit ? Entry : Wrong; }
  auto members() {
    return std::tie(Is, Call, Bytes, Calls, Wrong, Evidence, IsLimit, Entry,
                    Pointer, Element, ElementKey, HasCount, Buffers);
  }
};

/// A copy of more bytes than a symbol has that is a pointer.
struct SymbolOverrun {
  NodeId Call = NoNode;
  std::vector<NodeId> Calls;

  NodeId home() const { return Call; }
  auto members() { return std::tie(Call, Calls); }
};

/// A number of blocks that is rounded down.
struct TruncatedGrid {
  /// None if the launch does not compile.
  NodeId Launch = NoNode;
  std::vector<NodeId> Calls;
  NodeId Division = NoNode;
  /// The count is unknown for a division of whole numbers inside \c ceil.
  std::optional<int64_t> Count, Divisor;
  /// The kernel leaves alone every index from the count on, and nothing but
  /// launches depends on the quotient.
  bool CanRoundUp = false;
  /// The same division written again, for anything but a grid.
  std::vector<NodeId> Repetitions;
  /// Whether the count is known only at run time, and \c Count is one that it
  /// may be.
  bool IsExample = false;
  /// Set if the division rounds up, but the blocks have only so many threads.
  std::optional<int64_t> Threads;
  /// Set if it rounds up, but the kernel has so many times the count to do.
  std::optional<int64_t> Factor;
  /// Whether the quotient and its repetitions also size buffers with an element
  /// for each block, and every use of those.
  bool SizesBuffers = false;

  NodeId home() const { return Division; }
  auto members() {
    return std::tie(Launch, Calls, Division, Count, Divisor, CanRoundUp,
                    Repetitions, IsExample, Threads, Factor, SizesBuffers);
  }
};

/// A range that ends at the last element of its buffer, and so leaves it out.
struct ShortRange {
  NodeId Call = NoNode;
  std::vector<NodeId> Calls;
  /// The end of the range, and where the buffer is named.
  NodeId Last = NoNode, Buffer = NoNode;
  /// The other buffers of the call are known to be as long as this one.
  bool HasRoom = false;
  bool HasOtherCallers = false;

  NodeId home() const { return Last; }
  auto members() {
    return std::tie(Call, Calls, Last, Buffer, HasRoom, HasOtherCallers);
  }
};

/// The sizes and the callers with which a fault shows.
struct Witness {
  std::vector<NamedSize> Sizes;
  /// The innermost first.
  std::vector<NodeId> Calls;
  /// The call to blame, if the code is right for other arguments.
  NodeId Culprit = NoNode;
  /// For code on the GPU: the launch, and threadIdx and blockIdx without the
  /// axes of length 1.
  NodeId Launch = NoNode;
  std::vector<int64_t> Thread, Block;
  auto members() {
    return std::tie(Sizes, Calls, Culprit, Launch, Thread, Block);
  }
};

/// An access outside its buffer.
struct Overrun {
  NodeId Node = NoNode;
  AccessMode Mode = AccessMode::Unknown;
  int64_t Offset = 0, Bytes = 0, Extent = 0;
  /// Where the buffer is declared or allocated.
  NodeId Buffer = NoNode;
  /// For dynamic shared memory, the launch's argument that sizes it.
  NodeId SharedBytes = NoNode;
  /// Whether that argument is right once it is multiplied by \c Bytes.
  bool CountsElements = false;
  Witness With;
  /// The kernel's one parameter that counts the buffer's elements, if no thread
  /// of it waits for another.
  std::optional<unsigned> Count;
  /// Whether host code indexes the buffer itself.
  bool IsAccess = false;
  /// The call that has left the length in a handle, such as a plan.
  NodeId Planned = NoNode;

  NodeId home() const {
    return With.Culprit ? With.Culprit : SharedBytes ? SharedBytes : Node;
  }
  auto members() {
    return std::tie(Node, Mode, Offset, Bytes, Extent, Buffer, SharedBytes,
                    CountsElements, With, Count, IsAccess, Planned);
  }
};

/// A launch that the runtime refuses.
struct InvalidLaunch {
  enum Kind : std::uint8_t {
    Threads,
    BlockDepth,
    GridLength,
    Empty,
    SharedBytes,
    Bounds,
    Swapped
  };
  Kind Is = Threads;
  NodeId Launch = NoNode;
  unsigned Axis = 0;
  int64_t Asked = 0, Limit = 0;
  /// The kernel's `__launch_bounds__`.
  NodeId Declared = NoNode;
  Witness With;
  NodeId home() const { return With.Culprit ? With.Culprit : Launch; }
  auto members() {
    return std::tie(Is, Launch, Axis, Asked, Limit, Declared, With);
  }
};

/// A read of device or shared memory that nothing has written.
struct UnwrittenRead {
  NodeId Node = NoNode;
  AccessMode Mode = AccessMode::Read;
  NodeId Buffer = NoNode;
  bool IsShared = false;
  /// Set if other parts of the buffer are written.
  std::optional<int64_t> Offset;
  std::vector<NodeId> Writes;
  Witness With;
  /// What the function that owns the buffer does to run the read.
  NodeId Start = NoNode;
  /// The allocation, or the call of a helper that has made it for the reader.
  NodeId Made = NoNode;
  /// A kernel's store, if there is one that depends on a test of the data.
  NodeId Sparse = NoNode, Test = NoNode;
  /// An earlier kernel's, which itself begins with what nothing has written.
  NodeId Update = NoNode;
  /// The launch of the graph that holds the read.
  NodeId GraphLaunch = NoNode;

  NodeId home() const { return Start ? Start : Node; }
  auto members() {
    return std::tie(Node, Mode, Buffer, IsShared, Offset, Writes, With, Start,
                    Made, Sparse, Test, Update, GraphLaunch);
  }
};

/// An allocation or a handle that nothing will release.
struct Leak {
  /// The call that makes it in the function that loses it, and the runtime's
  /// call under that.
  NodeId Made = NoNode, Origin = NoNode;
  /// As in \c Loss.
  NodeId At = NoNode;
  bool IsInLoop = false;
  Space In = Space::Unknown;
  NodeId home() const { return At && !IsInLoop ? At : Made; }
  auto members() { return std::tie(Made, Origin, At, IsInLoop, In); }
};

/// Two threads of a launch that touch one cell in no order.
struct Race {
  struct Side {
    NodeId Node = NoNode;
    /// As in \c run::Parting.
    NodeId Step = NoNode;
    AccessMode Mode = AccessMode::Unknown;
    bool IsAtomic = false;
    Witness With;
    auto members() { return std::tie(Node, Step, Mode, IsAtomic, With); }
  };
  /// In the order of the code.
  Side First, Second;
  NodeId Buffer = NoNode;
  bool IsShared = false;
  int64_t Offset = 0, Bytes = 0;
  /// Set if the second is in a later turn of this loop.
  NodeId Loop = NoNode;
  /// Set if the two race in one turn of this loop, and the other way round
  /// across its turns.
  NodeId AlsoAcross = NoNode;
  bool IsInWarp = false;

  NodeId home() const {
    return Second.With.Culprit ? Second.With.Culprit : Second.Node;
  }
  auto members() {
    return std::tie(First, Second, Buffer, IsShared, Offset, Bytes, Loop,
                    AlsoAcross, IsInWarp);
  }
};

/// A barrier or a collective that only some of its threads come to.
struct DivergentBarrier {
  NodeId Node = NoNode;
  /// The barrier at which the absent thread waits, if there is one.
  NodeId Instead = NoNode;
  Witness Comer, Absent;

  NodeId home() const { return Node; }
  auto members() { return std::tie(Node, Instead, Comer, Absent); }
};

/// A kernel of which a thread was not followed to its end. It is no finding.
struct CappedKernel {
  NodeId Kernel = NoNode;

  NodeId home() const { return Kernel; }
  auto members() { return std::tie(Kernel); }
};

/// A use of memory that earlier work on a stream may not be done with.
struct StreamConflict {
  struct Side {
    /// The call that queues the work, or the host's access.
    NodeId Node = NoNode;
    /// As in \c run::Parting.
    NodeId Step = NoNode;
    /// The access in a kernel or a callback.
    NodeId Inner = NoNode;
    stream::Verb Does = stream::Verb::Reads;
    /// The calls that lead to it, the innermost first.
    std::vector<NodeId> Calls;
    /// Where its stream is made, unless that is a default stream or is not
    /// known.
    NodeId Stream = NoNode;
    bool IsOnLegacyStream = false;
    auto members() {
      return std::tie(Node, Step, Inner, Does, Calls, Stream, IsOnLegacyStream);
    }
  };
  Side First, Second;
  bool IsOnHost = false;
  NodeId Buffer = NoNode;
  /// The last wait between the two, which does not cover the first.
  NodeId Wait = NoNode;
  /// Set if the second is in a later turn of this loop.
  NodeId Loop = NoNode;
  /// As in \c stream::Conflict.
  bool NeedsOneStream = false, MayHang = false, IsInCapture = false;
  /// A wait that would cover the first, but that only some inputs reach.
  NodeId Skipped = NoNode;

  NodeId home() const { return Second.Node; }
  auto members() {
    return std::tie(First, Second, IsOnHost, Buffer, Wait, Loop, NeedsOneStream,
                    MayHang, IsInCapture, Skipped);
  }
};

/// Work on the default stream that uses a PyTorch tensor.
struct TensorOffStream {
  NodeId Node = NoNode;
  /// The calls that bring the tensor or the stream, the innermost first.
  std::vector<NodeId> Calls;
  /// All the work on that stream that it may be in order with, and itself.
  std::vector<NodeId> Beside;

  NodeId home() const { return Node; }
  auto members() { return std::tie(Node, Calls, Beside); }
};

/// The unit that holds a report's \c home words it and repairs it.
using Report =
    std::variant<MemoryFault, WrongByteCount, SymbolOverrun, TruncatedGrid,
                 ShortRange, Overrun, InvalidLaunch, UnwrittenRead, Leak, Race,
                 DivergentBarrier, CappedKernel, StreamConflict, stream::Breach,
                 stream::Placement, TensorOffStream>;

/// Applies every rule to a solved program.
std::vector<Report> reportsOf(Inspector &Program);

// The rules, each in the source of its name.
void findByteCounts(Inspector &Program, std::vector<Report> &Found);
void findEmptyScratch(Inspector &Program, std::vector<Report> &Found);
void findTensorStreams(Inspector &Program, std::vector<Report> &Found);
void findTruncatedGrids(Inspector &Program, std::vector<Report> &Found);
void findShortRanges(Inspector &Program, std::vector<Report> &Found);
void findCopyOverruns(Inspector &Program, std::vector<Report> &Found);
void findKernelFaults(Inspector &Program, std::vector<Report> &Found);
void findInvalidLaunches(Inspector &Program, std::vector<Report> &Found);
void findOrderFaults(Inspector &Program, std::vector<Report> &Found);
void findStreamConflicts(Inspector &Program, std::vector<Report> &Found);
void findUnwrittenReads(Inspector &Program, std::vector<Report> &Found);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_REPORTS_H
