#include "lib/analysis/flow/Invariants.h"
#include "llvm/ADT/DenseSet.h"

namespace thrust_tidy::flow {

FieldId Invariants::fieldOf(LocId L) const {
  const Object &O = Heap.object(L);
  return O.Is == Object::Input ? Heap.field(O.Source) : O.Id;
}

void Invariants::record(FieldId F, const Value &Stored) {
  if (!F)
    return;
  Value &Known = Stores[F];
  for (const Target &T : Stored.Targets) {
    // One target of each sort says as much as all of them.
    const Object &New = Heap.object(T.Loc);
    const auto Alike = [&](const Target &Old) {
      const Object &O = Heap.object(Old.Loc);
      if (O.isSymbolic() || New.isSymbolic())
        return O.isSymbolic() && New.isSymbolic() &&
               fieldOf(Old.Loc) == fieldOf(T.Loc);
      return O.Is == New.Is && O.In == New.In && O.Owned == New.Owned &&
             O.Is != Object::Constant;
    };
    if (llvm::none_of(Known.Targets, Alike))
      Known.add({Heap.root(T.Loc), T.Trace});
  }
}

void Invariants::record(const Value &Address, const Value &Stored) {
  for (const Target &T : Address.Targets)
    record(Heap.field(T.Loc), Stored);
}

const Value &Invariants::contents(LocId Symbol, Premises Given) {
  const auto [Entry, IsNew] = Resolved.try_emplace(
      {fieldOf(Symbol), Given.IsLive * 2 + Given.OnlySeenStores});
  Value &Result = Entry->second;
  if (!IsNew)
    return Result;
  llvm::SmallVector<Target> Pending{{Symbol}};
  llvm::DenseSet<FieldId> Visited{fieldOf(Symbol)};
  while (!Pending.empty()) {
    const auto [Next, Onwards] = Pending.pop_back_val();
    const FieldId F = fieldOf(Next);
    const bool IsParameter = Heap.object(Next).Is == Object::Parameter;
    const auto Stored = Stores.find(F);
    if (!Code.isClosed(F) &&
        (IsParameter || !Given.OnlySeenStores || Code.isLibraryField(F)))
      return Result = Value::unknown();
    if (Stored == Stores.end() && IsParameter && Given.IsLive)
      continue;
    if (Stored == Stores.end())
      return Result = Value::unknown();
    for (const Target &T : Stored->second.Targets) {
      const TraceId Trace = Heap.concat(T.Trace, Onwards);
      if (!Heap.object(T.Loc).isSymbolic())
        Result.add({T.Loc, Trace});
      else if (Visited.insert(fieldOf(T.Loc)).second)
        Pending.push_back({T.Loc, Trace});
    }
  }
  return Result;
}

Value Invariants::resolve(const Value &V, Premises Given) {
  Value Result;
  for (const Target &T : V.Targets) {
    if (!Heap.object(T.Loc).isSymbolic()) {
      Result.add(T);
      continue;
    }
    for (const Target &Held : contents(T.Loc, Given).Targets)
      Result.add({Held.Loc, Heap.concat(Held.Trace, T.Trace)});
  }
  return Result;
}

} // namespace thrust_tidy::flow
