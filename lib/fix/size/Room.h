// Whether the size that a copy has after a repair fits its buffers.

#ifndef THRUST_TIDY_LIB_FIX_SIZE_ROOM_H
#define THRUST_TIDY_LIB_FIX_SIZE_ROOM_H

#include "lib/analysis/Values.h"
#include "lib/analysis/rules/Reports.h"

namespace thrust_tidy {

/// A wrong byte count that lies wholly in this unit.
struct SizeFault : rules::WrongByteCount {
  const clang::CallExpr *Sized;
  const clang::Expr *Mistake;
  clang::QualType ElementType;
  solve::Context At;
  /// Set if the count is that of another buffer: the size that it is to have.
  const clang::Expr *Instead = nullptr;
};

/// The pointers of a copy or memset; none for an allocation.
llvm::SmallVector<const clang::Expr *, 2> endsOf(const clang::CallExpr &Call,
                                                 const Values &Known);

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
  RoomGauge(Values &Known, llvm::ArrayRef<SizeFault> Faults)
      : Known(Known), Terms(Known.Terms), Faults(Faults) {}

  /// \p Pointer and \p Bytes are arguments of one call.
  Room measure(const clang::Expr &Pointer, const clang::Expr &Bytes,
               solve::Context At);

private:
  ir::TermId repaired(ir::TermId Id);
  /// The bytes from \p Pointer to the end of each buffer around it, the largest
  /// last.
  llvm::SmallVector<ir::TermId> sizesFrom(const clang::Expr &Pointer,
                                          solve::Context At, Room &Result);

  Values &Known;
  ir::TermTable &Terms;
  llvm::ArrayRef<SizeFault> Faults;
  ir::TermTable::Rewritten Repaired;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_SIZE_ROOM_H
