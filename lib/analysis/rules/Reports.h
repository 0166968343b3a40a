// What the rules find, as plain data that can go from one unit to another.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_REPORTS_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_REPORTS_H

#include "lib/analysis/solve/Inspector.h"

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
    BytesAsLimit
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

  NodeId home() const { return Is == BytesAsLimit ? Entry : Wrong; }
  auto members() {
    return std::tie(Is, Call, Bytes, Calls, Wrong, Evidence, IsLimit, Entry,
                    Pointer, Element, ElementKey, HasCount);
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
  NodeId Repetition = NoNode;

  NodeId home() const { return Division; }
  auto members() {
    return std::tie(Launch, Calls, Division, Count, Divisor, CanRoundUp,
                    Repetition);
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

/// The unit that holds a report's \c home words it and repairs it.
using Report = std::variant<MemoryFault, WrongByteCount, SymbolOverrun,
                            TruncatedGrid, ShortRange>;

/// Applies every rule to a solved program.
std::vector<Report> reportsOf(Inspector &Program);

// The rules, each in the source of its name.
void findByteCounts(Inspector &Program, std::vector<Report> &Found);
void findTruncatedGrids(Inspector &Program, std::vector<Report> &Found);
void findShortRanges(Inspector &Program, std::vector<Report> &Found);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_REPORTS_H
