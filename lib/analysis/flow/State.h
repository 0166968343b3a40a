// What memory holds at one point of a function.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_STATE_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_STATE_H

#include "lib/analysis/flow/Memory.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <array>

namespace thrust_tidy::flow {

enum class Life : std::uint8_t {
  /// Not made by this function.
  Untouched,
  Live,
  /// On every path.
  Freed,
  /// The pointer to it is null here.
  Absent,
};

struct Slot {
  Value Held;
  bool Written = false;
  /// It is an array, and Held is what any of its elements may hold.
  bool Smashed = false;
  /// Unseen code may have written it and its fields.
  bool Clobbered = false;
  /// For a whole object.
  Life Status = Life::Untouched;
  TraceId FreedBy = 0;

  bool operator==(const Slot &Other) const;
};

/// Numbers the locations that one function touches.
class SlotIndex {
public:
  explicit SlotIndex(Memory &Heap) : Heap(Heap) {}

  unsigned add(LocId L);
  std::optional<unsigned> find(LocId L) const;
  llvm::ArrayRef<LocId> all() const { return Locs; }
  /// The numbered locations in \p L, with itself.
  llvm::SmallVector<LocId> within(LocId L) const;

  Memory &Heap;

private:
  llvm::DenseMap<LocId, unsigned> Numbers;
  std::vector<LocId> Locs;
  llvm::DenseMap<LocId, llvm::SmallVector<LocId, 2>> ByObject;
};

/// Copies share what they have not changed, so a branch costs little.
class State {
public:
  explicit State(SlotIndex &Index) : Index(&Index) {}

  const Slot &at(LocId L) const;
  Slot &edit(LocId L);

  Value load(const Value &Address) const;
  /// Replaces what \p Address holds if it is one location, else adds to it.
  void store(const Value &Address, const Value &New);
  /// Forgets what \p L and its fields hold.
  void clobber(LocId L);

  void join(const State &Other);
  bool operator==(const State &Other) const;

private:
  static constexpr unsigned ChunkSize = 32;
  struct Chunk : llvm::RefCountedBase<Chunk> {
    std::array<Slot, ChunkSize> Slots;
  };

  const Slot &slot(unsigned Number) const;
  const Chunk *chunk(size_t Number) const;
  bool isClobbered(LocId L) const;
  /// What \p L holds if this function has not written it.
  Value initial(LocId L, bool Inexact) const;
  Slot joined(unsigned Number, const State &Other) const;

  SlotIndex *Index;
  std::vector<llvm::IntrusiveRefCntPtr<Chunk>> Chunks;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_STATE_H
