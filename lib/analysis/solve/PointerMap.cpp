#include "lib/analysis/solve/PointerMap.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::solve {

bool PointerMap::isClobbered(LocId L) const {
  while (!at(L).Clobbered && L != heap().root(L))
    L = heap().parent(L);
  return at(L).Clobbered;
}

Value PointerMap::initial(LocId L, bool Inexact) const {
  Memory &Heap = heap();
  if (const LocId Array = Heap.array(L); Array != L && at(Array).Written)
    return {at(Array).Held.Targets, true};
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

Value PointerMap::load(const Value &Address) const {
  Value Result;
  for (const Target &T : Address.Targets) {
    const LocId L = Address.Inexact ? heap().array(T.Loc) : T.Loc;
    const PointerSlot &Here = at(L);
    if (Here.Written)
      Result.join(Here.Held);
    if (!Here.Written || Address.Inexact)
      Result.join(initial(L, Address.Inexact));
    Result.Inexact |= Here.Smashed;
    for (const LocId Element : heap().elements(L))
      if (at(Element).Written)
        Result.join({at(Element).Held.Targets, true});
  }
  return Result;
}

/// Stores \p New in a location that may also keep what it has.
void PointerMap::add(LocId L, const Value &New, bool Smashed) {
  Value Held = New;
  Held.join(at(L).Written ? at(L).Held : initial(L, Smashed));
  // Whoever clears one of the objects takes back what was lent to it.
  if (New.Targets.empty())
    llvm::erase_if(Held.Targets, [this](const Target &T) {
      return heap().object(T.Loc).isBorrowed();
    });
  edit(L) = {heap().fold(std::move(Held)), true, Smashed, at(L).Clobbered};
}

void PointerMap::store(const Value &Address, const Value &New) {
  for (const Target &T : Address.Targets) {
    const LocId L = Address.Inexact ? heap().array(T.Loc) : T.Loc;
    const Object O = heap().object(L);
    if (!O.isTracked())
      continue;
    const bool Smashed = Address.Inexact || O.Many || at(L).Smashed;
    const bool Replaces = !Smashed && Address.isExact();
    for (const LocId Element : heap().elements(L))
      if (at(Element).Written && Replaces)
        edit(Element) = {};
      else if (at(Element).Written)
        add(Element, {New.Targets, true}, /*Smashed=*/false);
    if (Replaces)
      edit(L) = {heap().fold(New), true, false, at(L).Clobbered};
    else
      add(L, New, Smashed);
  }
}

void PointerMap::clobber(LocId L) {
  for (const LocId Inner : within(L))
    if (at(Inner).Written) {
      edit(Inner).Written = false;
      edit(Inner).Held = {};
    }
  if (!at(L).Clobbered)
    edit(L).Clobbered = true;
}

PointerSlot PointerMap::joined(LocId L, const PointerMap &Other) const {
  PointerSlot Result = at(L);
  const PointerSlot &Theirs = Other.at(L);
  Result.Smashed |= Theirs.Smashed;
  const Object O = heap().object(L);
  const auto Unwritten = [&](const PointerMap &Way) {
    // A variable that one path constructs does not exist on the other.
    const bool IsVariable = O.Is == Object::Site && O.Owned == Owner::Scope;
    return IsVariable && !Way.isClobbered(L) && !Way.at(heap().array(L)).Written
               ? Value()
               : Way.initial(L, Result.Smashed);
  };
  if (Result.Written || Theirs.Written) {
    if (!Result.Written)
      Result.Held = Unwritten(*this);
    Result.Held.join(Theirs.Written ? Theirs.Held : Unwritten(Other));
    Result.Held = heap().fold(std::move(Result.Held));
    Result.Written = true;
  }
  Result.Clobbered |= Theirs.Clobbered;
  return Result;
}

} // namespace thrust_tidy::solve
