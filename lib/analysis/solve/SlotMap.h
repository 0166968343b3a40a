// A value for each location that one function touches. Copies share what they
// have not changed, so a branch or a join costs only as much as differs.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_SLOTMAP_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_SLOTMAP_H

#include "lib/analysis/solve/Memory.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <array>

namespace thrust_tidy::solve {

/// Numbers the locations of the maps that are copies of each other.
struct SlotIndex : llvm::RefCountedBase<SlotIndex> {
  explicit SlotIndex(Memory &Heap) : Heap(Heap) {}

  unsigned add(LocId L) {
    const auto [Entry, IsNew] = Numbers.try_emplace(L, Locs.size());
    if (!IsNew)
      return Entry->second;
    Locs.push_back(L);
    for (LocId Outer = L;; Outer = Heap.parent(Outer)) {
      Inner[Outer].push_back(L);
      if (Outer == Heap.root(L))
        return Locs.size() - 1;
    }
  }

  Memory &Heap;
  llvm::DenseMap<LocId, unsigned> Numbers;
  std::vector<LocId> Locs;
  llvm::DenseMap<LocId, llvm::SmallVector<LocId, 2>> Inner;
};

template <typename SlotType> class SlotMap {
public:
  using Slot = SlotType;

  explicit SlotMap(Memory &Heap) : Index(new SlotIndex(Heap)) {}

  const Slot &at(LocId L) const {
    const auto Found = Index->Numbers.find(L);
    const unsigned Number = Found == Index->Numbers.end() ? ~0U : Found->second;
    const Page &Holder =
        item(book(Number / Fan / Fan / Fan), Number / Fan / Fan);
    return item(item(Holder, Number / Fan), Number);
  }
  Slot &edit(LocId L) {
    const unsigned Number = Index->add(L);
    Books.resize(std::max<size_t>(Books.size(), Number / Fan / Fan / Fan + 1));
    Page &Holder = own(Books[Number / Fan / Fan / Fan], Number / Fan / Fan);
    return own(own(Holder, Number / Fan), Number);
  }

  /// The locations that any copy has a slot for.
  llvm::ArrayRef<LocId> all() const { return Index->Locs; }
  /// Those of them that are \p L or lie in it.
  llvm::SmallVector<LocId, 2> within(LocId L) const {
    return Index->Inner.lookup(L);
  }

  /// The locations whose slots differ in the copy \p Other.
  llvm::SmallVector<LocId> differences(const SlotMap &Other) const {
    llvm::SmallVector<LocId> Found;
    for (size_t N = 0; N < std::max(Books.size(), Other.Books.size()); ++N)
      compare(book(N), Other.book(N), N, Found);
    return Found;
  }

protected:
  Memory &heap() const { return Index->Heap; }

private:
  static constexpr unsigned Fan = 16;
  template <typename T> struct Shared : llvm::RefCountedBase<Shared<T>> {
    std::array<T, Fan> Items = std::array<T, Fan>();
  };
  template <typename T> using Link = llvm::IntrusiveRefCntPtr<Shared<T>>;
  using Page = Link<Link<Slot>>;
  using Book = Link<Page>;

  template <typename T> static const T &nothing() {
    static const T Empty = T();
    return Empty;
  }
  const Book &book(size_t Number) const {
    return Number < Books.size() ? Books[Number] : nothing<Book>();
  }
  template <typename T>
  static const T &item(const Link<T> &From, unsigned Number) {
    return From ? From->Items[Number % Fan] : nothing<T>();
  }
  template <typename T> static T &own(Link<T> &From, unsigned Number) {
    if (!From || From.useCount() > 1)
      From = From ? new Shared<T>(*From) : new Shared<T>;
    return From->Items[Number % Fan];
  }
  template <typename T>
  void compare(const Link<T> &A, const Link<T> &B, size_t Number,
               llvm::SmallVectorImpl<LocId> &Found) const {
    for (unsigned N = 0; N < Fan && A != B; ++N)
      compare(item(A, N), item(B, N), Number * Fan + N, Found);
  }
  void compare(const Slot &A, const Slot &B, size_t Number,
               llvm::SmallVectorImpl<LocId> &Found) const {
    if (!(A == B))
      Found.push_back(Index->Locs[Number]);
  }

  llvm::IntrusiveRefCntPtr<SlotIndex> Index;
  llvm::SmallVector<Book, 1> Books;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_SLOTMAP_H
