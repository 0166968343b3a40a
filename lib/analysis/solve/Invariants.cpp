#include "lib/analysis/solve/Invariants.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::solve {

FieldId Invariants::fieldOf(LocId L) const {
  const Object &O = Heap.object(L);
  return O.Is == Object::Input ? Heap.field(O.Source) : FieldId(O.Id);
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

void Invariants::recordClearing(const Value &Address, const Value &Old) {
  if (llvm::any_of(Old.Targets, [this](const Target &T) {
        return Heap.object(T.Loc).isBorrowed();
      }))
    for (const Target &T : Address.Targets)
      Cleared.insert(Heap.field(T.Loc));
}

static bool isTrusted(Exposure Exposed, Trust Given) {
  switch (Exposed) {
  case Exposure::None:
    return true;
  case Exposure::Unlikely:
    return Given != Trust::Nothing;
  case Exposure::Open:
    return Given == Trust::Allocations;
  case Exposure::Constructing:
  case Exposure::Library:
    return false;
  }
  llvm_unreachable("every exposure is decided");
}

const Value &Invariants::contents(LocId Symbol, Premises Given) {
  const auto [Entry, IsNew] = Resolved.try_emplace(
      {fieldOf(Symbol), Given.IsLive, unsigned(Given.Given)});
  Value &Result = Entry->second;
  if (!IsNew)
    return Result;
  // Each link of a chain is asked about, so the work would grow as its square.
  constexpr unsigned MaxHandovers = 64;
  llvm::SmallVector<std::tuple<LocId, TraceId, unsigned>> Pending{
      {Symbol, {}, 0}};
  llvm::DenseSet<unsigned> Visited{fieldOf(Symbol)};
  while (!Pending.empty()) {
    const auto [Next, Onwards, Handovers] = Pending.pop_back_val();
    const FieldId F = fieldOf(Next);
    const Exposure Exposed = Code.exposure(F);
    const auto Stored = Stores.find(F);
    const bool IsParameter = Heap.object(Next).Is == Object::Parameter;
    // What a setter would store does not count while nothing in sight calls it.
    if (IsParameter && Stored == Stores.end() &&
        (Exposed == Exposure::None
             ? Given.IsLive
             : Exposed == Exposure::Open && Given.Given != Trust::Nothing &&
                   Next != Symbol))
      continue;
    if (Stored == Stores.end() || Handovers > MaxHandovers ||
        !isTrusted(Exposed, IsParameter ? Trust::Nothing : Given.Given))
      return Result = Value::unknown();
    for (const Target &T : Stored->second.Targets) {
      const Object &O = Heap.object(T.Loc);
      const TraceId Trace = Heap.concat(T.Trace, Onwards);
      if (Given.Given == Trust::Allocations && O.isBorrowed() &&
          Cleared.contains(F))
        continue;
      if (!O.isSymbolic())
        Result.add({T.Loc, Trace});
      else if (Visited.insert(fieldOf(T.Loc)).second)
        Pending.emplace_back(T.Loc, Trace, Handovers + 1);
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

Invariants::Key Invariants::keyOf(FieldId Outer, FieldId Inner) const {
  return Code.exposure(Inner) == Exposure::Library ? Key(Outer, Inner)
                                                   : Key(Inner, NoField);
}

Invariants::Key Invariants::keyOf(LocId L) const {
  return keyOf(Heap.step(Heap.parent(L)), Heap.step(L));
}

std::optional<Invariants::Key> Invariants::keyOf(const Term &Symbol) const {
  if (Symbol.Is == Term::Input)
    return keyOf(LocId{Symbol.Id});
  if (Symbol.Is != Term::Part)
    return std::nullopt;
  const Term &Outer = Terms[Symbol.first()];
  return keyOf(Outer.Is == Term::Part ? FieldId(Outer.Id) : NoField,
               FieldId(Symbol.Id));
}

void Invariants::record(LocId L, const Assignment &New) {
  const Key Field = keyOf(L);
  if (!Field.first)
    return;
  Assignments &Known = Assigned[Field];
  const Term &Source = Terms[Terms.source(New.Value)];
  Assignment &First = Known.First.Step;
  if (Source.Is == Term::Null ||
      (Source.Is == Term::Constant && Source.Value == 0))
    Known.First.IsAlsoZero = true;
  else if (New.Value && (!First.Value || First.Serial == New.Serial))
    First = New;
  else
    Known.IsAmbiguous = true;
}

std::optional<SoleAssignment> Invariants::assignmentOf(TermId Symbol) {
  const std::optional<Key> Field = keyOf(Terms[Symbol]);
  if (!Field)
    return std::nullopt;
  const Assignments Known = Assigned.lookup(*Field);
  const TermId Value = Known.First.Step.Value;
  const Exposure Exposed = Code.exposure(FieldId(Field->first));
  if (Known.IsAmbiguous || !Value || Exposed == Exposure::Library ||
      (Field->second && Assigned.contains({Field->first, NoField})) ||
      Terms.mentions(Value, [&](const Term &T) { return keyOf(T) == Field; }))
    return std::nullopt;
  // A default is there to be changed, by code that may be out of sight.
  if (Exposed != Exposure::None && Terms.value(Value))
    return std::nullopt;
  return Known.First;
}

} // namespace thrust_tidy::solve
