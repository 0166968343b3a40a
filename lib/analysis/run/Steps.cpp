// The part of Interpreter that gives each fact its value.

#include "lib/analysis/run/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

namespace thrust_tidy::run {

/// The state takes no more. Most would be the elements of arrays.
static constexpr size_t MaxCells = 1024;

Datum Interpreter::addRegion(const Region &New) {
  Regions.push_back(New);
  Datum Start = Datum::at(Regions.size() - 1);
  Start.IsWhole = true;
  return Start;
}

Datum Interpreter::region(std::pair<unsigned, uint64_t> Key,
                          const Region &New) {
  const auto [Entry, IsNew] = RegionIds.try_emplace(Key, Regions.size());
  if (IsNew)
    Regions.push_back(New);
  Datum Start = Datum::at(Entry->second);
  Start.IsWhole = true;
  return Start;
}

template <typename Cells>
static auto placeOf(Cells &All, const Datum &Address) {
  return llvm::partition_point(
      All, [&](const auto &Each) { return precedes(Each.Address, Address); });
}

template <typename Cells> static auto cellsOf(Cells &All, unsigned Region) {
  return llvm::make_range(placeOf(All, Datum::at(Region, INT64_MIN)),
                          placeOf(All, Datum::at(Region + 1, INT64_MIN)));
}

Interpreter::Cells Interpreter::forget(unsigned Region) {
  const auto Own = cellsOf(Now, Region);
  Cells Held(Own.begin(), Own.end());
  Now.erase(Own.begin(), Own.end());
  return Held;
}

void Interpreter::lose(Datum Address, bool Writable) {
  if (!Address.points())
    return;
  if (Writable) {
    expose(Address);
    Regions[Address.Region].IsChanged = true;
  }
  const Cells Held = forget(Address.Region);
  for (const Cell &Each : Held)
    lose(Each.Held);
  if (!Writable && !Held.empty())
    Now.insert(placeOf(Now, Held.front().Address), Held.begin(), Held.end());
}

Datum Interpreter::either(Datum A, Datum B) {
  if (A == B)
    return A;
  if (A.points() && B.points() && A.Region == B.Region)
    return {Datum::Inside, A.Region, 0};
  expose(A);
  expose(B);
  return {};
}

/// \p Does for two numbers of which one is not known.
static Datum computeUnknown(Operator Does, Datum A, Datum B) {
  const bool Adds = Does == Operator::Add,
             Multiplies = Does == Operator::Multiply;
  if (Adds || Multiplies) {
    if (A.Is == Datum::Number)
      std::swap(A, B);
    if (B == Datum::of(Multiplies))
      return A;
    if (Multiplies && B == Datum::of(0))
      return B;
  }
  if (A.IsLarge != B.IsLarge &&
      (A.Is == Datum::Number || B.Is == Datum::Number)) {
    if (Does == Operator::Less || Does == Operator::LessOrEqual)
      return Datum::of(B.IsLarge ? 1 : 0);
    if (Does == Operator::Min)
      return A.IsLarge ? B : A;
  }
  if (A.isNameless() && B.isNameless())
    return {};
  Datum Result = Datum::named(mix(mix(unsigned(Does), A.name()), B.name()));
  Result.IsLarge =
      A.IsLarge &&
      (B.IsLarge ? Adds || Multiplies
                 : B.Is == Datum::Number && B.Value > 0 &&
                       (Adds || Multiplies || Does == Operator::Subtract ||
                        Does == Operator::Divide));
  return Result;
}

Datum Interpreter::compute(Operator Does, Datum A, Datum B) {
  if (Does == Operator::Both || Does == Operator::Either) {
    // The other operand may not have run.
    const bool Decides = Does == Operator::Either;
    for (const Datum &Each : {A, B})
      if (Each.Is == Datum::Number && (Each.Value != 0) == Decides)
        return Datum::of(Decides);
  }
  const bool Tests = Does == Operator::Equal || Does == Operator::NotEqual;
  if (A.Is == B.Is &&
      (A.Is == Datum::Number ||
       (A.Is == Datum::Address && A.Region == B.Region &&
        (Tests || Does == Operator::Subtract || Does == Operator::Less ||
         Does == Operator::LessOrEqual)))) {
    const std::optional<int64_t> Exact = evaluate(Does, A.Value, B.Value);
    return Exact ? Datum::of(Exact)
                 : Datum::named(mix(mix(unsigned(Does), A.Value), B.Value));
  }
  if (A.points() && B == Datum::of(0) && Tests)
    return Datum::of(Does == Operator::NotEqual);
  if (!A.points() && !B.points()) {
    const Datum Result = computeUnknown(Does, A, B);
    derive(Result, A, B);
    return Result;
  }
  lose(A);
  lose(B);
  return {};
}

Datum Interpreter::shift(Datum Pointer, Datum Bytes) {
  return {Datum::Inside, Pointer.Region, mix(Pointer.Value, Bytes.name())};
}

Datum Interpreter::moved(Datum From, Datum Bytes) {
  From = From.points() ? From : resolve(From);
  if (!From.points())
    return {};
  From.IsWhole = false;
  if (Bytes == Datum::of(0))
    return From;
  if (From.Is == Datum::Address && Bytes.Is == Datum::Number)
    if (const auto Sum = evaluate(Operator::Add, From.Value, Bytes.Value)) {
      From.Value = *Sum;
      return From;
    }
  return shift(From, Bytes);
}

Datum Interpreter::load(Datum Address) const {
  if (Address.Is != Datum::Address)
    return {};
  const auto Found = placeOf(Now, Address);
  return Found != Now.end() && Found->Address == Address ? Found->Held
                                                         : Datum();
}

void Interpreter::store(Datum Address, Datum New) {
  if (!Address.points())
    return lose(New);
  Regions[Address.Region].IsChanged = true;
  const bool Remembers = remembers(Address, New);
  if (!Remembers || Address.Is == Datum::Inside)
    lose(New);
  if (Address.Is == Datum::Inside) {
    for (const Cell &Each : forget(Address.Region))
      expose(Each.Held);
    return;
  }
  const auto Place = placeOf(Now, Address);
  const bool Keeps = Remembers && !New.isNameless();
  if (Place != Now.end() && Place->Address == Address) {
    Place->Held = New;
    if (!Keeps)
      Now.erase(Place);
  } else if (Keeps && Now.size() < MaxCells) {
    Now.insert(Place, {Address, New});
  } else if (Keeps) {
    lose(New);
  }
}

void Interpreter::copy(Datum Target, Datum Source, int64_t Bytes) {
  Cells Moved;
  if (Source.points())
    llvm::append_range(Moved, cellsOf(Now, Source.Region));
  if (Target.Is != Datum::Address || Target.Part != 0 ||
      Source.Is == Datum::Inside || Source.Part != 0 || Bytes == 0) {
    for (const Cell &Each : Moved)
      lose(Each.Held);
    return store(Target.points() ? shift(Target, {}) : Datum(), {});
  }
  Regions[Target.Region].IsChanged = true;
  Now.erase(placeOf(Now, Target),
            placeOf(Now, Datum::at(Target.Region, Target.Value + Bytes)));
  for (auto [Address, Held] : Moved)
    if (Address.Value >= Source.Value && Address.Value < Source.Value + Bytes) {
      Address.Region = Target.Region;
      Address.Value += Target.Value - Source.Value;
      store(Address, Held);
    }
}

/// \p Value in \p Bits. A large 64-bit number has no place here.
static std::optional<int64_t> wrapped(int64_t Value, unsigned Bits,
                                      bool IsSigned) {
  if (Bits >= 64)
    return Value >= 0 ? std::optional(Value) : std::nullopt;
  return IsSigned ? llvm::SignExtend64(Value, Bits)
                  : int64_t(Value & llvm::maskTrailingOnes<uint64_t>(Bits));
}

void Interpreter::step(Activation &F, const Fact &Any) {
  std::vector<Datum> &R = F.Registers;
  const Datum Zero = Datum::of(0);
  const auto Place = [&](Reg Address) {
    return R[Address].points() ? R[Address] : resolve(R[Address]);
  };
  std::visit(
      Match{[&](const Argument &S) {
              R[S.Result] = S.Position < F.Arguments.size() &&
                                    !F.Arguments[S.Position].isNameless()
                                ? F.Arguments[S.Position]
                                : outside(F, S.Result, S.Holds, {});
            },
            [&](const Local &S) {
              if (R[S.Result].points())
                return;
              R[S.Result] = addRegion({Region::Private, {}, S.Node});
              F.Locals.push_back(R[S.Result].Region);
            },
            [&](const Constant &S) { R[S.Result] = Datum::of(S.Value); },
            [&](const SizeOf &S) { R[S.Result] = Datum::of(S.Bytes); },
            [&](const Compute &S) {
              R[S.Result] = compute(S.Does, R[S.Left], R[S.Right]);
            },
            [&](const Wrap &S) {
              R[S.Result] =
                  R[S.Value].Is == Datum::Number
                      ? Datum::of(wrapped(R[S.Value].Value, S.Bits, S.IsSigned))
                      : R[S.Value];
            },
            [&](const Select &S) {
              const Datum Test = R[S.Condition];
              R[S.Result] =
                  Test.Is == Datum::Unknown && !Test.IsLarge
                      ? either(R[S.IfTrue], R[S.IfFalse])
                      : R[Test == Zero || (S.NeedsProof && Test.Value < 0)
                              ? S.IfFalse
                              : S.IfTrue];
            },
            [&](const Member &S) {
              R[S.Result] = moved(R[S.Object], Datum::of(S.Offset.value_or(0)));
              if (!S.Offset && R[S.Result].Is == Datum::Address)
                R[S.Result].Part = mix(R[S.Result].Part, S.Field);
            },
            [&](const Advance &S) {
              R[S.Result] =
                  moved(R[S.Pointer],
                        S.Stride == 0 ? Datum()
                                      : compute(Operator::Multiply, R[S.Index],
                                                Datum::of(S.Stride)));
            },
            [&](const Decay &S) {
              if (R[S.Pointer].IsWhole)
                Regions[R[S.Pointer].Region].IsArray = true;
              if (R[S.Pointer].IsWhole && R[S.Bytes].Is == Datum::Number &&
                  !Regions[R[S.Pointer].Region].Bytes)
                Regions[R[S.Pointer].Region].Bytes = R[S.Bytes].Value;
              R[S.Result] = moved(R[S.Pointer], Zero);
            },
            [&](const Retype &S) {
              R[S.Result] = R[S.Pointer];
              R[S.Result].IsWhole = false;
            },
            [&](const Mention &S) { R[S.Result] = R[S.Value]; },
            [&](const Mark &S) { R[S.Result] = R[S.Pointer]; },
            [&](const Load &S) {
              const Datum Address = Place(S.Address), Held = load(Address);
              R[S.Result] = Held.isNameless()
                                ? outside(F, S.Result, S.Holds, Address)
                                : Held;
            },
            [&](const Store &S) {
              observe(F, Any);
              store(Place(S.Address), R[S.Value]);
            },
            [&](const Copy &S) {
              copy(Place(S.Target), Place(S.Source), S.Bytes);
              observe(F, Any);
            },
            [&](const Overwrite &S) {
              if (const Datum Start = Place(S.Pointer); Start.points()) {
                Regions[Start.Region].IsChanged = true;
                llvm::erase_if(Now, [&](const Cell &Each) {
                  return Each.Address.Region == Start.Region &&
                         (Start.Is == Datum::Inside || Each.Address == Start ||
                          (!Each.Held.points() &&
                           Each.Address.Value > Start.Value));
                });
              }
            },
            [&](const Escape &S) { lose(Place(S.Pointer), S.Writable); },
            [&](const auto & /*Other*/) {
              Events += isEvent(Any);
              observe(F, Any);
            }},
      Any);
}

} // namespace thrust_tidy::run
