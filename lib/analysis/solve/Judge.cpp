#include "lib/analysis/solve/Judge.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::solve {

bool Spaces::within(std::initializer_list<Space> Allowed) const {
  Spaces Limit;
  for (const Space S : Allowed)
    Limit.add(S);
  return !empty() && (Bits & ~OpenBit & ~Limit.Bits) == 0;
}

static bool isWrongRelease(Space Needs, const Object &O) {
  if (O.In == Space::Unknown || (Needs == Space::Host && O.In == Space::Host))
    return false;
  return O.Owned == Owner::Container ||
         Needs != (O.In == Space::Managed ? Space::Device : O.In);
}

static bool isWrong(const Demand &U, const Object &O) {
  if (O.Is == Object::StandIn)
    return needsSpace(U.Kind) || U.Kind == UseKind::Launched;
  switch (U.Kind) {
  case UseKind::Container:
    // A container is a host object unless the program shows otherwise.
    return O.In == Space::Unknown || O.In == Space::Host ||
           O.Owned == Owner::Scope;
  case UseKind::Release:
    return isWrongRelease(U.Needs, O);
  case UseKind::DirectedCopy:
    if (U.Needs == Space::Device && O.In == Space::Pinned)
      return true;
    [[fallthrough]];
  case UseKind::Access:
  case UseKind::Range:
  case UseKind::Transfer:
    return U.Needs != Space::Unknown &&
           O.In == (U.Needs == Space::Host ? Space::Device : Space::Host);
  default:
    return false;
  }
}

void Judge::abandon(Demand &U) {
  if (isRepairable(U.Kind))
    seen(U.Node, U.Part).add(Space::Unknown);
  if (U.Kind == UseKind::Register)
    Registered.push_back(UnknownLoc);
  U.Kind = needsSpace(U.Kind) ? UseKind::Touch : UseKind::Unseen;
}

bool Judge::examine(Demand &U) {
  if (U.Pointer.Targets.empty())
    return false;
  bool AnySymbolic = false, AnyRight = false, AllFromCaller = true;
  for (const Target &T : U.Pointer.Targets) {
    const Object &O = Heap.object(T.Loc);
    AllFromCaller &= O.isFromCaller();
    AnySymbolic |= O.isSymbolic();
    if (O.isSymbolic())
      continue;
    AnyRight |= !isWrong(U, O);
    if (isRepairable(U.Kind))
      seen(U.Node, U.Part).add(O.In);
    if (U.Kind == UseKind::Register)
      Registered.push_back(T.Loc);
  }
  if (U.Kind == UseKind::Unseen || U.Kind == UseKind::Query)
    return AllFromCaller;
  if (AnySymbolic && (!AnyRight || U.Kind == UseKind::Register))
    return true;
  if (!AnyRight && U.FlagTests.empty()) {
    add({Fault::Misplaced, U});
    return false;
  }
  if (!AnyRight)
    return true;
  const bool NeedsLife = needsLife(U.Kind);
  if (AnySymbolic)
    abandon(U);
  U.Kind = UseKind::Touch;
  return AllFromCaller && NeedsLife;
}

Spaces Judge::seen(NodeId Node, unsigned Part) const {
  const auto Found = Seen.find({Node, Part});
  return Found == Seen.end() ? Spaces() : Found->second;
}

NodeId Judge::siteOf(LocId L) const {
  while (Heap.object(L).Is == Object::Site && Heap.object(L).Source)
    L = Heap.object(L).Source;
  return Heap.object(L).Is == Object::Site ? NodeId(Heap.object(L).Id) : NoNode;
}

bool Judge::isRegistered(LocId L) const {
  return llvm::any_of(Registered, [&](LocId Mapped) {
    if (siteOf(L) && siteOf(Mapped))
      return siteOf(L) == siteOf(Mapped);
    const Owner Theirs = Heap.object(Mapped).Owned;
    return Theirs == Owner::Unknown || Theirs == Heap.object(L).Owned;
  });
}

} // namespace thrust_tidy::solve
