// The part of Lowering that handles the functions that have a signature.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/model/Symbols.h"

using namespace clang;

namespace thrust_tidy::flow {

/// What \p Arg points to, before it was cast to `void *`.
static QualType writtenPointee(const Expr &Arg) {
  return pointeeOf(Arg.IgnoreParenCasts()->getType());
}

Reg Lowering::obtain(Operand Kind, NodeId At) {
  // The device has a heap of its own, which the host cannot even free.
  if (Out.Runs == Side::Device || Kind.In == Space::Unknown)
    return UnknownReg;
  const Owner Owned =
      Kind.Does == Role::Allocates ? Owner::Program : Owner::Unknown;
  const Reg Memory =
      emit({Op::Allocate, 0, 0, 0, unsigned(Owned), At, Kind.In});
  return Owned == Owner::Program ? Memory : offset(Memory);
}

/// Follows the pointers that are copied into a device variable.
void Lowering::lowerSymbol(const Site &S, const Signature &Roles,
                           unsigned Index) {
  const auto *Symbol = dyn_cast_or_null<VarDecl>(
      S.Args[Index]->IgnoreParenCasts()->getReferencedDeclOfCallee());
  if (!Symbol || symbolSpace(*Symbol).empty() ||
      !Whole.holdsFacts(Symbol->getType()) || Roles.find(Role::Destination))
    return;
  const Reg Address = global(*Symbol, Space::Device);
  const std::optional<unsigned> From = Roles.find(Role::Source);
  const QualType T = AST.getBaseElementType(Symbol->getType());
  if (!From || *From >= S.Args.size() ||
      Whole.layout(Whole.layoutOf(T)) !=
          Whole.layout(Whole.layoutOf(writtenPointee(*S.Args[*From]))))
    return escape(Address, true);
  emit({Op::Copy, 0,
        Symbol->getType()->isArrayType() ? offset(Address) : Address,
        pointerIn(*S.Args[*From]), Whole.layoutOf(T),
        Whole.node(&S.E, S.Callee)});
}

void Lowering::lowerOperand(const Site &S, const Signature &Roles,
                            unsigned Index) {
  const Operand Kind = Roles.Parameters[Index];
  const Expr &Arg = *S.Args[Index];
  const NodeId At = Whole.node(&S.E, S.Callee);
  const NodeId ArgAt = Whole.node(&Arg, S.Callee);
  const bool OnHost = Out.Runs == Side::Host;
  switch (Kind.Does) {
  case Role::Allocates:
  case Role::Receives: {
    use(UseKind::Access, reg(&Arg), ownSpace(), ArgAt);
    Reg Address = reg(&Arg);
    // A cudaPitchedPtr begins with its pointer.
    const Layout &Leaves = Whole.layout(
        Whole.layoutOf(Arg.isGLValue() ? Arg.getType() : writtenPointee(Arg)));
    for (const FieldId F : Leaves.empty() ? Path() : Leaves.front())
      Address = member(Address, F);
    return put(Address, AST.VoidPtrTy, obtain(Kind, At));
  }
  case Role::Releases:
    if (!OnHost)
      return;
    use(UseKind::Release, pointerIn(Arg), Kind.In, At);
    if (Kind.In != Space::Host)
      emit({Op::Free, 0, pointerIn(Arg), 0, unsigned(Event::Released), At});
    return;
  case Role::Destination:
  case Role::Source:
    if (const QualType T = writtenPointee(Arg);
        OnHost && !T.isNull() && T->isPointerType())
      use(UseKind::Observe, load(reg(&Arg)), Space::Unknown, At,
          partOf(Index, InnerLeaf));
    if (const auto Direction = Roles.find(Role::Kind);
        Direction && OnHost && *Direction < S.Args.size()) {
      emit({Kind.Does == Role::Source ? Op::Send : Op::Receive, 0, reg(&Arg),
            reg(S.Args[*Direction]), partOf(Index), At});
      return;
    }
    if (Kind.In != Space::Unknown && OnHost)
      return use(UseKind::Transfer, pointerIn(Arg), Kind.In, At, partOf(Index));
    [[fallthrough]];
  case Role::Data:
    // Thrust's iterators transfer each element that the host asks for.
    if (Kind.In == Space::Device && OnHost)
      use(UseKind::Access, pointerIn(Arg), Space::Device, ArgAt);
    else if (systemOfIterator(Arg.getType()) != System::Device)
      use(UseKind::Access, pointerIn(Arg), ownSpace(), ArgAt);
    if (Kind.Does == Role::Data && Whole.holdsFacts(writtenPointee(Arg)))
      escape(pointerIn(Arg), !writtenPointee(Arg).isConstQualified());
    return;
  case Role::Symbol:
    return lowerSymbol(S, Roles, Index);
  case Role::Callable:
    return runFunctor(S.E, Arg, reg(&Arg), Arg.getType(), Space::Device);
  case Role::Registers:
    return use(UseKind::Register, pointerIn(Arg), Space::Unknown, At);
  case Role::Queries:
    return use(UseKind::Query, pointerIn(Arg), Space::Unknown, At);
  case Role::Ignored:
    if (!Whole.isScalar(Arg.getType()) && Whole.holdsFacts(Arg.getType()))
      escape(reg(&Arg), false);
    return;
  default:
    return;
  }
}

/// Follows the pointers that are in the copied bytes.
void Lowering::lowerCopied(const Site &S, const Signature &Roles) {
  const std::optional<unsigned> To = Roles.find(Role::Destination);
  const std::optional<unsigned> From = Roles.find(Role::Source);
  if (!To || std::max(*To, From.value_or(0)) >= S.Args.size())
    return;
  // A call that needs device memory fails on the address of a variable.
  if (const auto *Address =
          dyn_cast<UnaryOperator>(S.Args[*To]->IgnoreParenCasts());
      Address && Address->getOpcode() == UO_AddrOf &&
      isa<DeclRefExpr>(Address->getSubExpr()) &&
      Roles.Parameters[*To].In == Space::Device)
    return;
  const QualType T = writtenPointee(*S.Args[*To]);
  const QualType Other = From ? writtenPointee(*S.Args[*From]) : QualType();
  if (T.isNull() ||
      (!Whole.holdsFacts(T) && !Whole.holdsFacts(Other) && !T->isVoidType()))
    return;
  if (T->isVoidType() || Other.isNull() ||
      Whole.layout(Whole.layoutOf(T)) != Whole.layout(Whole.layoutOf(Other)))
    return escape(pointerIn(*S.Args[*To]), true);
  emit({Op::Copy, 0, pointerIn(*S.Args[*To]), pointerIn(*S.Args[*From]),
        Whole.layoutOf(T), Whole.node(&S.E, S.Callee)});
}

Reg Lowering::callFlat(const Site &S, const Signature &Roles) {
  const size_t Described = std::min(Roles.Parameters.size(), S.Args.size());
  for (unsigned Index = 0; Index < Described; ++Index)
    lowerOperand(S, Roles, Index);
  lowerCopied(S, Roles);
  if (const auto *Call = dyn_cast<CallExpr>(&S.E);
      Call && Roles.find(Role::Bytes) && Out.Runs == Side::Host)
    Whole.SizedCalls.push_back(Call);
  if (Roles.Result.Does == Role::Ignored)
    return unknown(S.E);
  return deliver(S.E, obtain(Roles.Result, Whole.node(&S.E, S.Callee)));
}

} // namespace thrust_tidy::flow
