// Whether the size that a copy has after a repair fits its buffers.

#ifndef THRUST_TIDY_LIB_FIX_SIZE_ROOM_H
#define THRUST_TIDY_LIB_FIX_SIZE_ROOM_H

#include "lib/analysis/defects/ByteCounts.h"
#include "lib/analysis/values/Buffers.h"

namespace thrust_tidy {

/// How a size compares with the buffer at one end of a copy, for all callers.
struct Room {
  /// The buffer is large enough, or belongs to callers that are out of sight.
  bool Suffices = false;
  bool IsExact = false;
  bool IsShort = false;
  /// The buffer's own size is one that is being repaired.
  bool IsRepaired = false;
  /// The declarations and allocations of the buffers.
  std::vector<clang::SourceLocation> Buffers;
};

/// Measures sizes as they are once all of \c Faults are repaired.
class RoomGauge {
public:
  RoomGauge(Tracer &Trace, llvm::ArrayRef<WrongByteCount> Faults)
      : Trace(Trace), Faults(Faults) {}

  /// \p Pointer and \p Bytes are arguments of one call.
  Room measure(const clang::Expr &Pointer, Value Bytes);

private:
  /// A product of a number and unknown factors.
  struct Size {
    int64_t Scale = 1;
    std::vector<std::string> Unknowns;
  };

  int64_t sizeOf(clang::QualType T) const;
  Size repaired(Value Bytes, int64_t Unit = 1);
  Value soleSetter(Value Buffer);
  std::optional<Size> sizeOfBuffer(const Position &P, const Size &Needed,
                                   Room &Result);
  std::optional<Size> sizeFrom(Value Pointer, const Size &Needed, Room &Result);

  Tracer &Trace;
  llvm::ArrayRef<WrongByteCount> Faults;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_SIZE_ROOM_H
