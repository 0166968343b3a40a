#include "lib/analysis/stream/Unknowns.h"

namespace thrust_tidy::stream {

using run::Datum;

Datum Unknowns::fresh(bool IsInput) {
  if (const auto Fixed = Chosen.Numbers.find(++Last);
      Fixed != Chosen.Numbers.end())
    return Datum::of(Fixed->second);
  const Datum New = Datum::named(run::mix(Last, 0));
  Sources[New.Value] = Last;
  if (IsInput)
    Inputs.insert(Last);
  return New;
}

Source Unknowns::sourceOf(Datum Computed) const {
  return Computed.Is == Datum::Unknown ? Sources.lookup(Computed.Value) : 0;
}

void Unknowns::derive(Datum Result, Datum A, Datum B) {
  const Source Left = sourceOf(A.Is == Datum::Number ? B : A),
               Right = sourceOf(B.Is == Datum::Number ? A : B);
  if (Result.Is == Datum::Unknown && Left != 0 && Left == Right)
    Sources[Result.Value] = Left;
}

Choice Unknowns::with(Source Which, int64_t Number) const {
  Choice Next{{Chosen.Numbers.begin(), Chosen.Numbers.lower_bound(Which)}};
  Next.Numbers[Which] = Number;
  return Next;
}

} // namespace thrust_tidy::stream
