#include "lib/analysis/solve/Memory.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::solve {

/// Beyond these a pointer is unknown, so that walking a list comes to an end.
static constexpr unsigned MaxTargets = 32;
static constexpr unsigned MaxDepth = 12;
static constexpr size_t MaxSteps = 24;
static constexpr unsigned MaxSitesInSpace = 6;

void Value::add(Target New) {
  auto *At = llvm::partition_point(
      Targets, [&](const Target &T) { return T.Loc < New.Loc; });
  if (At != Targets.end() && At->Loc == New.Loc)
    return;
  if (Targets.size() < MaxTargets || New.Loc == UnknownLoc)
    Targets.insert(At, New);
  else
    add({UnknownLoc});
}

void Value::join(const Value &Other) {
  for (const Target &T : Other.Targets)
    add(T);
  Inexact |= Other.Inexact;
}

bool Value::operator==(const Value &Other) const {
  return Inexact == Other.Inexact &&
         std::equal(Targets.begin(), Targets.end(), Other.Targets.begin(),
                    Other.Targets.end(),
                    [](Target A, Target B) { return A.Loc == B.Loc; });
}

Memory::Memory() { intern({}); }

LocId Memory::intern(const Object &O) {
  const unsigned Flags = O.Is * 2 + (O.Is == Object::Input && O.Many);
  const unsigned Class = unsigned(O.In) * 8 + unsigned(O.Owned);
  const auto [Entry, IsNew] =
      Roots.try_emplace({Flags, O.Id, O.Source, Class}, Locs.size());
  if (IsNew) {
    const unsigned Depth = O.Is == Object::Input ? Locs[O.Source].Depth + 1 : 0;
    Locs.push_back({unsigned(Objects.size()), Entry->second, Entry->second,
                    NoField, Depth});
    Objects.push_back(O);
  }
  return Entry->second;
}

/// Gives \p O the space that the field which points to it implies.
static Object heldIn(Object O, Space Storage) {
  O.In = Storage;
  if (Storage != Space::Unknown)
    O.Owned = Owner::Container;
  return O;
}

LocId Memory::input(LocId Source, bool Many) {
  // The second node of a list stands for the rest.
  bool Repeats = false;
  for (LocId L = Source; object(L).Is == Object::Input && !Repeats;) {
    L = object(L).Source;
    Repeats = field(L) != 0 && field(L) == field(Source);
  }
  if (Repeats || Locs[Source].Depth >= MaxDepth)
    return cell(Source);
  return intern(heldIn({Object::Input, 0, Source, Many || object(Source).Many},
                       storageOf(field(Source))));
}

LocId Memory::cell(LocId L) {
  const FieldId F = field(L);
  return F ? intern(heldIn({Object::Cell, F, 0, true}, storageOf(F)))
           : UnknownLoc;
}

LocId Memory::member(LocId L, FieldId F) {
  if (Locs[L].Depth >= MaxDepth)
    L = UnknownLoc;
  const auto [Entry, IsNew] = Members.try_emplace({L, F}, Locs.size());
  if (IsNew && isElement(F))
    Elements[L].push_back(Locs.size());
  if (IsNew)
    Locs.push_back({Locs[L].Object, Locs[L].Root, L, F, Locs[L].Depth + 1});
  return Entry->second;
}

Value Memory::member(const Value &V, llvm::ArrayRef<FieldId> Fields) {
  Value Result{{}, V.Inexact};
  for (Target T : V.Targets) {
    for (const FieldId F : Fields)
      T.Loc = member(T.Loc, F);
    Result.add(T);
  }
  return Result;
}

// An accessor that allocates on first use adds a site with every call.
Value Memory::fold(Value V) {
  if (V.Targets.size() <= MaxSitesInSpace)
    return V;
  Value Result{{}, V.Inexact};
  unsigned Sites[SpaceCount] = {};
  for (Target T : V.Targets) {
    const Object O = object(T.Loc);
    if (O.Is == Object::Site && O.Owned == Owner::Program &&
        T.Loc == root(T.Loc) && ++Sites[unsigned(O.In)] > MaxSitesInSpace)
      T.Loc = intern({Object::Allocation, 0, 0, true, O.In, O.Owned});
    Result.add(T);
  }
  return Result;
}

Path Memory::path(LocId L) const {
  Path Fields;
  for (; L != root(L); L = parent(L))
    Fields.push_back(step(L));
  std::reverse(Fields.begin(), Fields.end());
  return Fields;
}

LocId Memory::origin(LocId L) const {
  while (object(L).Is == Object::Input)
    L = object(L).Source;
  return L;
}

TraceId Memory::extend(TraceId First, Step Next, TraceId Rest) {
  if (!Next.Node && (!First || !Rest))
    return First + Rest;
  const auto [Entry, IsNew] = TraceIds.try_emplace(
      {First, unsigned(Next.What), Next.Node, Rest}, Traces.size());
  if (IsNew)
    Traces.push_back({First, Next, Rest});
  return Entry->second;
}

Value Memory::mark(Value V, Step Next) {
  for (Target &T : V.Targets)
    T.Trace = extend(T.Trace, Next);
  return V;
}

std::vector<Step> Memory::walk(TraceId T, bool Backwards, size_t Limit) const {
  std::vector<Step> Steps;
  std::vector<TraceId> Open;
  while ((T || !Open.empty()) && Steps.size() < Limit) {
    for (; T; T = Backwards ? Traces[T].Rest : Traces[T].First)
      Open.push_back(T);
    const Trace &Middle = Traces[Open.back()];
    Open.pop_back();
    if (Middle.Next.Node)
      Steps.push_back(Middle.Next);
    T = Backwards ? Middle.First : Middle.Rest;
  }
  return Steps;
}

std::vector<Step> Memory::steps(TraceId T) const {
  std::vector<Step> Steps = walk(T, false, MaxSteps + 1);
  if (Steps.size() > MaxSteps) {
    Steps.resize(MaxSteps / 2);
    llvm::append_range(Steps, llvm::reverse(walk(T, true, MaxSteps / 2)));
  }
  return Steps;
}

} // namespace thrust_tidy::solve
