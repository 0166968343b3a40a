#include "lib/fix/size/Room.h"
#include "lib/source/Syntax.h"

using namespace clang;
using namespace thrust_tidy::ir;

namespace thrust_tidy {

SmallVector<const Expr *, 2> endsOf(const CallExpr &Call, const Values &Known) {
  SmallVector<const Expr *, 2> Ends;
  if (const Signature *Roles = Known.signatureOf(Call))
    for (const auto [Argument, Operand] :
         llvm::zip(argumentsOf(Call), Roles->Parameters))
      if (llvm::is_contained({Role::Destination, Role::Source, Role::Symbol,
                              Role::Registers, Role::Data},
                             Operand.Does))
        Ends.push_back(Argument);
  return Ends;
}

TermId RoomGauge::repaired(TermId Id) {
  return Terms.rewrite(
      Id,
      [&](TermId Part) -> std::optional<TermId> {
        const Term T = Terms[Part];
        const auto *Fault = llvm::find_if(
            Faults, [&](const SizeFault &F) { return F.Wrong == T.Node; });
        if (Fault == Faults.end() ||
            (T.Is != Term::SizeOf && T.Is != Term::Handed))
          return std::nullopt;
        if (Fault->Instead)
          return Known.value(*Fault->Instead);
        const int64_t Unit =
            Fault->Is == SizeFault::SizeOfTwice
                ? 1
                : lower::sizeOf(Fault->ElementType, Known.Code.AST);
        return T.Is == Term::SizeOf ? Terms.constant(Unit)
                                    : Terms.times(repaired(T.first()), Unit);
      },
      Repaired);
}

SmallVector<TermId> RoomGauge::sizesFrom(const Expr &Pointer, solve::Context At,
                                         Room &Result) {
  const auto SizeOf = [&](QualType T) {
    return Terms.constant(lower::sizeOf(T, Known.Code.AST));
  };
  if (Pointer.isGLValue())
    return {SizeOf(Pointer.getType())};
  const TermId Start = repaired(Known.term(At, Pointer));
  if (const Expr *Holder = Known.exprAt(holderOf(Start, Terms));
      Holder && declarationOf(*Holder))
    Result.Buffers.push_back(declarationOf(*Holder)->getLocation());
  SmallVector<TermId> Sizes;
  QualType Object;
  bool IsMoved = false;
  for (const TermId Id : lineageOf(Start, Terms)) {
    const Term T = Terms[Id];
    IsMoved |= T.Is == Term::Advance;
    if (T.Is == Term::Typed)
      Object = Known.Whole.Types.original(TypeId(T.Id));
    if (T.Is == Term::Buffer && T.second()) {
      Sizes.push_back(remainingIn(Id, Start, Terms));
      Result.IsRepaired |= llvm::any_of(
          Faults, [&](const SizeFault &F) { return F.Call == T.Node; });
      if (const auto *Allocation =
              dyn_cast_or_null<CallExpr>(Known.exprAt(T.Node)))
        Result.Buffers.push_back(Allocation->getBeginLoc());
    }
    const Term &Root = Terms[T.Is == Term::Instance ? T.first() : Id];
    if (Sizes.empty() && !IsMoved && !Object.isNull() &&
        (Root.isLocal() || T.Is == Term::Global || T.Is == Term::Member))
      Sizes.push_back(SizeOf(Object));
    Result.Suffices = T.Is == Term::Parameter;
  }
  return Sizes;
}

Room RoomGauge::measure(const Expr &Pointer, const Expr &Bytes,
                        solve::Context At) {
  Room Result;
  const TermId Needed = repaired(Known.value(At, Bytes));
  const SmallVector<TermId> Sizes = sizesFrom(Pointer, At, Result);
  const TermId Has = Sizes.empty() ? NoTerm : Sizes.back();
  Result.IsExact = llvm::any_of(
      Sizes, [&](TermId Size) { return Terms.isEqual(Size, Needed); });
  Result.IsShort =
      !Result.IsExact && Terms.isPositive(Terms.minus(Needed, Has));
  if (Result.IsExact || Result.IsShort ||
      Terms.isPositive(Terms.minus(Has, Needed))) {
    Result.Suffices = !Result.IsShort;
    return Result;
  }
  // The callers may know.
  const SmallVector<solve::Context> Callers = Known.Program.callers(At);
  if (Callers.empty())
    return Result;
  Result.Suffices = Result.IsExact = true;
  for (const solve::Context Each : Callers) {
    const Room Theirs = measure(Pointer, Bytes, Each);
    Result.Suffices &= Theirs.Suffices;
    Result.IsExact &= Theirs.IsExact;
    Result.IsShort |= Theirs.IsShort;
    Result.IsRepaired |= Theirs.IsRepaired;
    llvm::append_range(Result.Buffers, Theirs.Buffers);
  }
  return Result;
}

} // namespace thrust_tidy
