// What the host, or queued work, does with memory.

#ifndef THRUST_TIDY_LIB_ANALYSIS_STREAM_VERB_H
#define THRUST_TIDY_LIB_ANALYSIS_STREAM_VERB_H

#include <cstdint>

namespace thrust_tidy::stream {

enum class Verb : std::uint8_t {
  Reads,
  Writes,
  Allocates,
  Frees,
  /** The life of a variable. */ Ends
};

} // namespace thrust_tidy::stream

#endif // THRUST_TIDY_LIB_ANALYSIS_STREAM_VERB_H
