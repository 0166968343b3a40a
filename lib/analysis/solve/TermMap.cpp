#include "lib/analysis/solve/TermMap.h"

namespace thrust_tidy::solve {

bool TermMap::isOneLocation(const Value &Address) const {
  if (!Address.isExact())
    return false;
  const Object &O = heap().object(Address.Targets[0].Loc);
  return O.isTracked() && !O.Many;
}

TermId TermMap::held(LocId L) const {
  if (at(L))
    return at(L);
  LocId Outer = L;
  while (!at(Outer) && Outer != heap().root(L))
    Outer = heap().parent(Outer);
  if (at(Outer))
    return Terms->make(
        {Term::Part, NoNode, heap().step(L), 0, {held(heap().parent(L))}});
  return heap().object(L).Is == Object::Site
             ? NoTerm
             : Terms->make({Term::Input, NoNode, L});
}

void TermMap::replace(LocId L, TermId New) {
  for (const LocId Inner : within(L))
    if (at(Inner))
      edit(Inner) = NoTerm;
  edit(L) = New;
}

} // namespace thrust_tidy::solve
