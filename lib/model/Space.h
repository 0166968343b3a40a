// Where memory is and where code runs.

#ifndef THRUST_TIDY_LIB_MODEL_SPACE_H
#define THRUST_TIDY_LIB_MODEL_SPACE_H

#include <cstdint>

namespace thrust_tidy {

enum class Space : std::uint8_t {
  Unknown,
  /// Pageable memory of the CPU.
  Host,
  /// Page-locked memory of the CPU, which both sides can reach.
  Pinned,
  Device,
  Managed,
};

constexpr unsigned SpaceCount = 5;

enum class Side : std::uint8_t { Host, Device };

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_SPACE_H
