// The parts of what a run of host code finds that go into reports as they are.

#ifndef THRUST_TIDY_LIB_ANALYSIS_STREAM_OUTCOMES_H
#define THRUST_TIDY_LIB_ANALYSIS_STREAM_OUTCOMES_H

#include "lib/analysis/ir/Ids.h"
#include <cstdint>
#include <tuple>
#include <vector>

namespace thrust_tidy::stream {

/// What the host, or queued work, does with memory.
enum class Verb : std::uint8_t {
  Reads,
  Writes,
  Allocates,
  Frees,
  /** The life of a variable. */ Ends
};

/// A call that does not fit the capture around it.
struct Breach {
  enum Kind : std::uint8_t {
    /// It waits for an event that \c Cause records outside the capture.
    ForeignEvent,
    /// It ends the capture, but nothing has waited for the work \c Cause.
    Unjoined,
    /// It is on the legacy stream, which would have to wait for the capture.
    OnLegacyStream,
    /// It runs at once, and reads what the captured work \c Cause is going to
    /// write.
    LeftOut,
  };
  Kind Is = ForeignEvent;
  ir::NodeId Node = ir::NoNode, Began = ir::NoNode, Cause = ir::NoNode;
  ir::NodeId home() const { return Node; }
  auto members() { return std::tie(Is, Node, Began, Cause); }
};

/// Where the GPU could run an algorithm that the host runs on device memory,
/// after all the work before it.
struct Placement {
  ir::NodeId Node = ir::NoNode;
  bool FitsDefaultStream = false;
  /// The expressions of its function whose value is another such stream.
  std::vector<ir::NodeId> Names;
  ir::NodeId home() const { return Node; }
  auto members() { return std::tie(Node, FitsDefaultStream, Names); }
};

} // namespace thrust_tidy::stream

#endif // THRUST_TIDY_LIB_ANALYSIS_STREAM_OUTCOMES_H
