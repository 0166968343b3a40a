#include "lib/analysis/flow/State.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::flow {

bool Slot::operator==(const Slot &Other) const {
  return Written == Other.Written && Smashed == Other.Smashed &&
         Clobbered == Other.Clobbered && Status == Other.Status &&
         Held == Other.Held;
}

unsigned SlotIndex::add(LocId L) {
  const auto [Entry, IsNew] = Numbers.try_emplace(L, Locs.size());
  if (IsNew) {
    Locs.push_back(L);
    ByObject[Heap.root(L)].push_back(L);
  }
  return Entry->second;
}

std::optional<unsigned> SlotIndex::find(LocId L) const {
  const auto Entry = Numbers.find(L);
  return Entry == Numbers.end() ? std::nullopt : std::optional(Entry->second);
}

llvm::SmallVector<LocId> SlotIndex::within(LocId L) const {
  llvm::SmallVector<LocId> Found;
  if (const auto Entry = ByObject.find(Heap.root(L)); Entry != ByObject.end())
    for (const LocId Inner : Entry->second)
      if (Heap.contains(L, Inner))
        Found.push_back(Inner);
  return Found;
}

const State::Chunk *State::chunk(size_t Number) const {
  return Number < Chunks.size() ? Chunks[Number].get() : nullptr;
}

static const Slot &emptySlot() {
  static const Slot Empty;
  return Empty;
}

const Slot &State::slot(unsigned Number) const {
  const Chunk *Holder = chunk(Number / ChunkSize);
  return Holder ? Holder->Slots[Number % ChunkSize] : emptySlot();
}

const Slot &State::at(LocId L) const {
  const std::optional<unsigned> Number = Index->find(L);
  return Number ? slot(*Number) : emptySlot();
}

Slot &State::edit(LocId L) {
  const unsigned Number = Index->add(L);
  Chunks.resize(std::max<size_t>(Chunks.size(), Number / ChunkSize + 1));
  auto &Holder = Chunks[Number / ChunkSize];
  if (!Holder)
    Holder = llvm::makeIntrusiveRefCnt<Chunk>();
  else if (Holder.useCount() > 1)
    Holder = llvm::makeIntrusiveRefCnt<Chunk>(*Holder);
  return Holder->Slots[Number % ChunkSize];
}

bool State::isClobbered(LocId L) const {
  while (!at(L).Clobbered && L != Index->Heap.root(L))
    L = Index->Heap.parent(L);
  return at(L).Clobbered;
}

Value State::initial(LocId L, bool Inexact) const {
  Memory &Heap = Index->Heap;
  const Object O = Heap.object(L);
  if (isClobbered(L) || !O.isTracked())
    return Value::of(Heap.cell(L));
  if (O.Is != Object::Site)
    return Value::of(Heap.input(L, Inexact));
  // A container has elements even if its constructor was not seen.
  const LocId Any = Heap.cell(L);
  return O.Owned == Owner::Unknown || Heap.object(Any).In != Space::Unknown
             ? Value::of(Any)
             : Value();
}

Value State::load(const Value &Address) const {
  Value Result;
  for (const Target &T : Address.Targets) {
    const Slot &Here = at(T.Loc);
    if (Here.Written)
      Result.join(Here.Held);
    if (!Here.Written || Address.Inexact)
      Result.join(initial(T.Loc, Address.Inexact));
    Result.Inexact |= Here.Smashed;
  }
  return Result;
}

void State::store(const Value &Address, const Value &New) {
  for (const Target &T : Address.Targets) {
    const Object O = Index->Heap.object(T.Loc);
    if (!O.isTracked())
      continue;
    const bool Smashed = Address.Inexact || O.Many || at(T.Loc).Smashed;
    Value Held = New;
    if (Smashed || !Address.isExact())
      Held.join(at(T.Loc).Written ? at(T.Loc).Held : initial(T.Loc, Smashed));
    Slot &Here = edit(T.Loc);
    Here.Held = Index->Heap.fold(std::move(Held));
    Here.Written = true;
    Here.Smashed = Smashed;
  }
}

void State::clobber(LocId L) {
  for (const LocId Inner : Index->within(L))
    if (at(Inner).Written) {
      edit(Inner).Written = false;
      edit(Inner).Held = {};
    }
  if (!at(L).Clobbered)
    edit(L).Clobbered = true;
}

/// What the function makes itself is absent from the paths that do not.
static Life joinLives(Life A, Life B, bool MadeHere) {
  if (A == B || B == Life::Absent || (MadeHere && B == Life::Untouched))
    return A;
  if (A == Life::Absent || (MadeHere && A == Life::Untouched))
    return B;
  return A == Life::Live || B == Life::Live ? Life::Live : Life::Untouched;
}

Slot State::joined(unsigned Number, const State &Other) const {
  Slot Result = slot(Number);
  const Slot &Theirs = Other.slot(Number);
  const LocId L = Index->all()[Number];
  Result.Smashed |= Theirs.Smashed;
  const Object O = Index->Heap.object(L);
  const auto Unwritten = [&](const State &Path) {
    // A variable that one path constructs does not exist on the other.
    const bool IsVariable = O.Is == Object::Site && O.Owned == Owner::Scope;
    return IsVariable && !Path.isClobbered(L) ? Value()
                                              : Path.initial(L, Result.Smashed);
  };
  if (Result.Written || Theirs.Written) {
    if (!Result.Written)
      Result.Held = Unwritten(*this);
    Result.Held.join(Theirs.Written ? Theirs.Held : Unwritten(Other));
    Result.Held = Index->Heap.fold(std::move(Result.Held));
    Result.Written = true;
  }
  Result.Clobbered |= Theirs.Clobbered;
  if (Result.Status != Life::Freed)
    Result.FreedBy = Theirs.FreedBy;
  Result.Status = joinLives(Result.Status, Theirs.Status, O.Is == Object::Site);
  return Result;
}

void State::join(const State &Other) {
  std::vector<std::pair<LocId, Slot>> Changes;
  const size_t Count = Index->all().size();
  for (unsigned First = 0; First < Count; First += ChunkSize) {
    if (chunk(First / ChunkSize) == Other.chunk(First / ChunkSize))
      continue;
    for (unsigned N = First; N < First + ChunkSize && N < Count; ++N)
      if (!(slot(N) == Other.slot(N)))
        if (Slot Both = joined(N, Other); !(Both == slot(N)))
          Changes.emplace_back(Index->all()[N], std::move(Both));
  }
  for (auto &[L, Both] : Changes)
    edit(L) = std::move(Both);
}

bool State::operator==(const State &Other) const {
  const size_t Count = std::max(Chunks.size(), Other.Chunks.size());
  for (unsigned C = 0; C < Count; ++C)
    if (chunk(C) != Other.chunk(C))
      for (unsigned N = C * ChunkSize; N < (C + 1) * ChunkSize; ++N)
        if (!(slot(N) == Other.slot(N)))
          return false;
  return true;
}

} // namespace thrust_tidy::flow
