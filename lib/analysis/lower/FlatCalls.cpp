// The part of Lowering that handles the functions that have a signature.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/model/Symbols.h"

using namespace clang;

namespace thrust_tidy::lower {

/// What \p Arg points to, before it was cast to `void *`.
static QualType writtenPointee(const Expr &Arg) {
  return pointeeOf(Arg.IgnoreParenCasts()->getType());
}

/// Whether \p Arg points to pointers.
static bool isTable(const Expr &Arg) {
  const QualType T = writtenPointee(Arg);
  return !T.isNull() && T->getBaseElementTypeUnsafe()->isPointerType();
}

/// The type of what \p Arg points into, before it was cast to bytes and moved.
static QualType pointeeAround(const Expr &Arg) {
  const auto *Sum = dyn_cast<BinaryOperator>(Arg.IgnoreParenCasts());
  return Sum && Sum->isAdditiveOp() ? pointeeAround(*Sum->getLHS())
                                    : writtenPointee(Arg);
}

/// Whether a copy of bytes gives a \p To all that is followed in a \p From.
static bool areAlike(QualType To, QualType From, UnitProgram &Whole) {
  if (To.isNull() || From.isNull())
    return false;
  return Whole.holdsPointers(To)
             ? Whole.pointersIn(To) == Whole.pointersIn(From)
             : Whole.Types.add(To) &&
                   Whole.Types.add(To) == Whole.Types.add(From);
}

static const VarDecl *symbolIn(const Expr &Arg) {
  const auto *Symbol = dyn_cast_or_null<VarDecl>(
      Arg.IgnoreParenCasts()->getReferencedDeclOfCallee());
  return Symbol && !symbolSpace(*Symbol).empty() ? Symbol : nullptr;
}

Reg Lowering::obtain(Operand Kind, Reg Bytes, NodeId At) {
  // The device has a heap of its own, which the host cannot even free.
  if (Out.Runs == Side::Device ||
      (Kind.In == Space::Unknown && Kind.Does != Role::Allocates))
    return UnknownReg;
  if (Kind.Does == Role::Allocates)
    return define(Allocate{Kind.In, Owner::Program, Bytes, At});
  return define(Decay{define(Allocate{Kind.In, Owner::Unknown, UnknownReg, At}),
                      Bytes, At});
}

Reg Lowering::pitchOf(const Site &S) {
  if (S.Name != "cudaMallocPitch" || S.Args.size() != 4)
    return UnknownReg;
  // Code that is right for any pitch is right for the usual one.
  constexpr int64_t Alignment = 512;
  const Reg Padded =
      compute(Operator::Add, reg(S.Args[2]), number(Alignment - 1));
  return compute(Operator::Multiply,
                 compute(Operator::Divide, Padded, number(Alignment)),
                 number(Alignment));
}

Reg Lowering::extentOf(const Site &S, const Signature &Roles) {
  const StringRef Name = S.Name;
  if (Name == "calloc" && S.Args.size() == 2)
    return compute(Operator::Multiply, reg(S.Args[0]), reg(S.Args[1]));
  if (Name == "device_malloc" && S.Args.size() == 1)
    return pointeeOf(S.E.getType())->isVoidType()
               ? reg(S.Args[0])
               : bytes(reg(S.Args[0]), pointeeOf(S.E.getType()));
  if (const Reg Pitch = pitchOf(S))
    return compute(Operator::Multiply, Pitch, reg(S.Args[3]));
  const std::optional<unsigned> Bytes = Roles.find(Role::Bytes);
  // With a pitch, it is the width of one row.
  return Bytes && *Bytes < S.Args.size() && !Name.contains("2D") &&
                 !Name.contains("Pitch")
             ? reg(S.Args[*Bytes])
             : UnknownReg;
}

/// Follows the pointers that are copied into a device variable.
void Lowering::lowerSymbol(const Site &S, const Signature &Roles,
                           unsigned Index) {
  const VarDecl *Symbol = symbolIn(*S.Args[Index]);
  if (S.Args[Index]->isGLValue() && S.Args[Index]->getType()->isPointerType())
    contentOf(*S.Args[Index]);
  if (!Symbol)
    return;
  const Reg Address =
      global(*Symbol, symbolSpace(*Symbol) == "__managed__" ? Space::Managed
                                                            : Space::Device);
  const std::optional<unsigned> From = Roles.find(Role::Source),
                                Bytes = Roles.find(Role::Bytes);
  if (Bytes && *Bytes + 1 < S.Args.size())
    emit(Use{UseKind::Touch,
             define(Advance{Address, reg(S.Args[*Bytes + 1]), 1}),
             Space::Unknown, node(S), partOf(Index),
             From ? AccessMode::Write : AccessMode::Read, reg(S.Args[*Bytes])});
  if (Roles.find(Role::Destination))
    return;
  const QualType T = AST.getBaseElementType(Symbol->getType());
  if (From && *From < S.Args.size() && T->isFunctionPointerType())
    use(UseKind::Invoke, load(pointerIn(*S.Args[*From])), Space::Unknown,
        node(S.E));
  if (!From || *From >= S.Args.size())
    return escape(Address, true);
  if (!areAlike(T, writtenPointee(*S.Args[*From]), Whole)) {
    if (isTable(*S.Args[*From]))
      escape(pointerIn(*S.Args[*From]), false, node(S));
    return escape(Address, true);
  }
  emit(Copy{Symbol->getType()->isArrayType() ? offset(Address) : Address,
            pointerIn(*S.Args[*From]), Whole.layoutOf(T), node(S)});
}

static AccessMode accessModeOf(Operand Kind, const Expr &Arg, StringRef Name) {
  if (Kind.Does == Role::Destination || Kind.Only == Operand::Writes)
    return AccessMode::Write;
  if (Kind.Does == Role::Source || Kind.Only == Operand::Reads ||
      Kind.Only == Operand::Perhaps || Kind.Only == Operand::Lists ||
      !mayChange(Arg))
    return AccessMode::Read;
  return Kind.Only == Operand::Updates ||
                 (Name.starts_with("atomic") && !Name.starts_with("atomicExch"))
             ? AccessMode::Update
             : AccessMode::Unknown;
}

/// An end of a copy, the target of a fill, or other data of the call.
void Lowering::lowerEnd(const Site &S, const Signature &Roles, unsigned Index) {
  const Operand Kind = Roles.Parameters[Index];
  const Expr &Arg = *S.Args[Index];
  const QualType T = writtenPointee(Arg);
  const bool OnHost = Out.Runs == Side::Host;
  const bool IsData = Kind.Does == Role::Data || Kind.Does == Role::Scratch;
  const Reg Pointer = Kind.Does == Role::Scratch ? S.Scratch : pointerIn(Arg);
  if (IsData && Kind.In == Space::Device && !Pointer &&
      !Whole.isScalar(Arg.getType()))
    return lowerParts(S, Index, reg(&Arg), Arg.getType(),
                      Kind.Only == Operand::Reads ? AccessMode::Read
                                                  : AccessMode::Unknown,
                      countOf(S, Roles, Index));
  if (!IsData && OnHost && !T.isNull() && T->isPointerType())
    use(UseKind::Observe, load(reg(&Arg)), Space::Unknown, node(S),
        partOf(Index, InnerLeaf));
  Use End{UseKind::Transfer, Pointer,       Kind.In,
          node(S),           partOf(Index), AccessMode::Unknown,
          extentOf(S, Roles)};
  End.Scratch = S.Scratch;
  if (const Stretch Own = stretchOf(S, Roles, Index); Own.Reach)
    std::tie(End.Bytes, End.Unbroken) = std::tie(Own.Reach, Own.Unbroken);
  if (Kind.In == Space::Managed)
    End.Needs = Space::Unknown;
  if (const auto Width = Roles.find(Role::Bytes);
      StringRef(S.Name).contains("2D") && Width && *Width + 1 < S.Args.size() &&
      Index < *Width) {
    const Reg Pitch = reg(S.Args[Index + 1]), Row = reg(S.Args[*Width]);
    End.Bytes = compute(Operator::Add,
                        compute(Operator::Multiply, Pitch,
                                compute(Operator::Subtract,
                                        reg(S.Args[*Width + 1]), number(1))),
                        Row);
    End.Unbroken =
        define(Select{compute(Operator::Equal, Pitch, Row), End.Bytes, Row});
  }
  if (StringRef(S.Name).starts_with("atomic"))
    End.Is = Ordering::Atomic;
  End.Mode = accessModeOf(Kind, Arg, S.Name);
  if (Kind.Only == Operand::Lists)
    emit(useOf(S, Index, load(offset(Pointer)), AccessMode::Read, {}));
  if (Kind.Only == Operand::Perhaps)
    escape(Pointer, mayChange(Arg), node(S));
  if (End.Mode == AccessMode::Write)
    lowerWeighted(
        S, Roles,
        useOf(S, Index, Pointer, End.Mode, {End.Bytes, End.Unbroken}));
  if (const auto Direction = Roles.find(Role::Kind);
      !IsData && Direction && OnHost && *Direction < S.Args.size()) {
    End.Kind = UseKind::DirectedCopy;
    End.CopyKind = reg(S.Args[*Direction]);
  } else if (IsData || Kind.In == Space::Unknown || !OnHost) {
    End.Kind = UseKind::Access;
    End.Node = node(Arg, S.Callee);
    End.Part = 0;
    End.Needs = Kind.In == Space::Device ? Space::Device : ownSpace();
  }
  // Thrust's iterators transfer each element that the host asks for.
  if (End.Kind != UseKind::Access || (Kind.In == Space::Device && OnHost) ||
      systemOfIterator(Arg.getType()) != System::Device)
    emit(End);
  if (IsData && Whole.holdsPointers(T))
    escape(Pointer, !T.isConstQualified(), node(S));
  else if (IsData && End.Mode != AccessMode::Read)
    emit(Overwrite{Pointer, node(S)});
}

void Lowering::lowerOperand(const Site &S, const Signature &Roles,
                            unsigned Index) {
  Operand Kind =
      Index < Roles.Parameters.size() ? Roles.Parameters[Index] : Operand();
  const Expr &Arg = *S.Args[Index];
  switch (Kind.Does) {
  case Role::Allocates:
  case Role::Receives: {
    use(UseKind::Access, reg(&Arg), ownSpace(), node(Arg, S.Callee), 0,
        AccessMode::Write);
    const std::optional<unsigned> Named = Roles.find(Role::Symbol);
    if (const VarDecl *Symbol = Named && *Named < S.Args.size()
                                    ? symbolIn(*S.Args[*Named])
                                    : nullptr;
        Named && (!Symbol || symbolSpace(*Symbol) == "__managed__"))
      Kind.In = Symbol ? Space::Managed : Space::Unknown;
    // A cudaPitchedPtr begins with its pointer.
    const std::vector<Path> &Leaves =
        Whole.pointersIn(Arg.isGLValue() ? Arg.getType() : writtenPointee(Arg));
    if (!Leaves.empty() && !Leaves.front().empty())
      emit(Overwrite{reg(&Arg), node(S)});
    return store(member(reg(&Arg), Leaves.empty() ? Path() : Leaves.front()),
                 obtain(Kind, extentOf(S, Roles), node(S)));
  }
  case Role::Releases: {
    if (Out.Runs == Side::Device)
      return;
    const Reg Pointer = pointerIn(Arg);
    use(UseKind::Release, Pointer, Kind.In, node(S));
    if (Kind.In != Space::Host)
      emit(Free{Pointer, Event::Released, node(S)});
    return;
  }
  case Role::Destroys:
    // What belongs to a context is not followed, so that it may end anything.
    return emit(Free{Kind.In == Space::Device ? UnknownReg : reg(&Arg),
                     Event::Released, node(S)});
  case Role::Destination:
  case Role::Source:
  case Role::Data:
  case Role::Scratch:
    return lowerEnd(S, Roles, Index);
  case Role::Unseen:
    return escape(reg(&Arg), mayChange(Arg) || isRuntimeObject(Arg.getType()),
                  node(S));
  case Role::Moded:
    return lowerModed(S, Roles, Index, Space::Device);
  case Role::Keeps:
  case Role::Values:
  case Role::Descriptor:
  case Role::HandleStream:
  case Role::Mode:
    return lowerState(S, Roles, Index);
  case Role::Symbol:
    return lowerSymbol(S, Roles, Index);
  case Role::Callable:
    return runFunctor(S.E, Arg, reg(&Arg), Arg.getType(), Space::Device);
  case Role::Registers:
    return use(UseKind::Register, pointerIn(Arg), Space::Unknown, node(S));
  case Role::Queries:
    return use(UseKind::Query, pointerIn(Arg), Space::Unknown, node(S));
  case Role::Ignored:
    if (!Whole.isScalar(Arg.getType()) && Whole.holdsPointers(Arg.getType()))
      escape(reg(&Arg), false);
    else if (mayChange(Arg) &&
             Whole.layoutOf(Arg.isGLValue() ? Arg.getType()
                                            : writtenPointee(Arg)))
      emit(Overwrite{reg(&Arg), node(S)});
    return;
  case Role::Callback:
    if (const QualType Pair = Arg.getType()->getPointeeType();
        !Pair.isNull() && Pair->isRecordType()) {
      const auto Held = [&](StringRef Name) {
        return load(memberNamed(reg(&Arg), Pair, Name).first);
      };
      define(Call{FirstFunction,
                  {{}, {}, {Held("userData"), node(Arg, S.Callee)}},
                  node(S),
                  /*Crosses=*/false,
                  Held("fn"),
                  /*IsVirtual=*/false,
                  /*IsDetached=*/true});
    } else if (Index + 1 < S.Args.size()) {
      Call Later{FirstFunction, {{}, {}}, node(S), false, reg(&Arg)};
      // The older kind also gets the stream and its status.
      Later.Arguments.resize(Later.Arguments.size() +
                             (S.Args.size() > 3 ? 2 : 0));
      Later.Arguments.push_back(
          {reg(S.Args[Index + 1]), node(*S.Args[Index + 1], S.Callee)});
      Later.IsDetached = true;
      define(std::move(Later));
    }
    return;
  case Role::Maps:
    escape(reg(&Arg), true, node(S));
    if (Index + 1 < S.Args.size())
      emit(Map{reg(&Arg), reg(S.Args[Index + 1])});
    return;
  case Role::NewGraph:
    return store(reg(&Arg), UnknownReg);
  case Role::BoxCopy:
  case Role::BoxFill:
    return lowerBox(S, Kind.Does, Index);
  case Role::Graph:
  case Role::Handle:
  case Role::MakesHandle:
  case Role::Kind:
  case Role::Bytes:
  case Role::Stream:
  case Role::Event:
  case Role::Flags:
    return;
  }
}

/// Follows what is in the copied bytes.
void Lowering::lowerCopied(const Site &S, const Signature &Roles) {
  const std::optional<unsigned> To = Roles.find(Role::Destination);
  const std::optional<unsigned> From = Roles.find(Role::Source);
  if (!To || std::max(*To, From.value_or(0)) >= S.Args.size())
    return;
  const Expr &Target = *S.Args[*To];
  const auto *Address = dyn_cast<UnaryOperator>(Target.IgnoreParenCasts());
  const bool IsAddress = Address && Address->getOpcode() == UO_AddrOf;
  // A call that needs device memory fails on the address of a variable.
  if (IsAddress && isa<DeclRefExpr>(Address->getSubExpr()) &&
      Roles.Parameters[*To].In == Space::Device)
    return;
  const QualType T = writtenPointee(Target);
  const QualType Other = From ? writtenPointee(*S.Args[*From]) : QualType();
  const std::optional<unsigned> Bytes = Roles.find(Role::Bytes);
  Expr::EvalResult Size;
  const bool IsOne = Bytes && *Bytes < S.Args.size() &&
                     !S.Args[*Bytes]->isValueDependent() &&
                     S.Args[*Bytes]->EvaluateAsInt(Size, AST) &&
                     Size.Val.getInt() == sizeOf(T, AST);
  const Reg Pointer =
      IsOne || (IsAddress && !isa<ArraySubscriptExpr, CallExpr>(
                                 Address->getSubExpr()->IgnoreParens()))
          ? pointerIn(Target)
          : offset(pointerIn(Target));
  if (areAlike(T, Other, Whole) && Whole.holdsPointers(T))
    emit(Copy{Pointer, pointerIn(*S.Args[*From]), Whole.layoutOf(T), node(S)});
  else if (!T.isNull() && (Whole.holdsPointers(T) ||
                           Whole.holdsPointers(Other) || T->isVoidType()))
    escape(Pointer, true, node(S));
  if (From && isTable(*S.Args[*From]) && !areAlike(T, Other, Whole))
    escape(pointerIn(*S.Args[*From]), false, node(S));
  // A kernel may have changed the numbers in ways that one thread does not
  // show.
  if (!IsOne || !areAlike(T, Other, Whole) || !Whole.holdsPointers(T))
    emit(Overwrite{Pointer, node(S)});
  // The copy patches one of the members, by its offset.
  if (const QualType Around = pointeeAround(Target);
      Around != T && Whole.holdsPointers(Other))
    for (const Path &Leaf : Whole.pointersIn(Around))
      store(member(Pointer, Leaf), UnknownReg);
}

void Lowering::lowerSizedCall(const Site &S, const Signature &Roles,
                              Reg Result) {
  const std::optional<unsigned> Bytes = Roles.find(Role::Bytes);
  if (!Bytes || *Bytes >= S.Args.size() || S.E.containsErrors())
    return;
  SizedCall Sized{reg(S.Args[*Bytes]), {}, node(S), Roles.involvesCuda()};
  for (const auto [Arg, Kind] : llvm::zip(S.Args, Roles.Parameters)) {
    const bool Receives = Kind.Does == Role::Allocates;
    if (Receives ||
        llvm::is_contained({Role::Destination, Role::Source, Role::Registers},
                           Kind.Does))
      Sized.Operands.push_back(
          {retype(Arg->isGLValue() ? UnknownReg : reg(Arg), *Arg), Receives});
    if (Kind.Does != Role::Symbol || !Arg->isLValue())
      continue;
    if (const TypeId Held = Whole.Types.add(Arg->getType()))
      Sized.Operands.push_back(
          {define(Retype{Arg->getType()->isArrayType() ? decay(*Arg) : reg(Arg),
                         Held, node(*Arg)})});
    if (Arg->getType()->isPointerType() && symbolIn(*Arg))
      Sized.SymbolBytes = sizeOf(Arg->getType(), AST);
  }
  const auto *Cast = dyn_cast_or_null<ExplicitCastExpr>(
      Parents->getParentIgnoreParenImpCasts(const_cast<Expr *>(&S.E)));
  if (Cast && Roles.Result.Does == Role::Allocates)
    Sized.Operands.push_back({retype(Result, *Cast)});
  emit(std::move(Sized));
}

Reg Lowering::callFlat(Site S, const Signature &Roles) {
  if (const auto Bytes = Roles.find(Role::Bytes);
      Bytes && *Bytes < S.Args.size()) {
    const Expr &Arg = *S.Args[*Bytes];
    const Reg Size = define(Mention{valueOf(Arg), node(Arg, S.Callee)});
    Regs.OfExpressions[&Arg] = Size;
  }
  openHandle(S, Roles);
  if (const auto Scratch = Roles.find(Role::Scratch);
      Scratch && *Scratch < S.Args.size())
    S.Scratch = pointerIn(*S.Args[*Scratch]);
  // What the host does with an operand is no part of the queued work.
  const auto IsOnHost = [&](unsigned Index) {
    return Index < Roles.Parameters.size() && Roles.hasGpuWork() &&
           Roles.Parameters[Index].Does == Role::Data &&
           Roles.Parameters[Index].In != Space::Device;
  };
  const auto LowerHostModes = [&](bool Written) {
    for (const auto [Index, Kind] : llvm::enumerate(Roles.Parameters))
      if (Index < S.Args.size() && Kind.Does == Role::Moded &&
          (Kind.Only == Operand::Writes) == Written)
        lowerModed(S, Roles, Index, Space::Host);
  };
  const auto Indices = llvm::seq<unsigned>(S.Args.size());
  for (const unsigned Index : Indices)
    if (IsOnHost(Index))
      lowerOperand(S, Roles, Index);
  LowerHostModes(/*Written=*/false);
  const bool IsWork = beginWork(S, Roles);
  for (const unsigned Index : Indices)
    if (!IsOnHost(Index))
      lowerOperand(S, Roles, Index);
  if (IsWork)
    submitWork(S, Roles);
  else
    lowerOrder(S, Roles);
  LowerHostModes(/*Written=*/true);
  if (const Reg Pitch = pitchOf(S))
    store(reg(S.Args[1]), Pitch, Scalar::Number);
  lowerCopied(S, Roles);
  const Reg Result =
      S.E.getType()->isEnumeralType()
          ? define(Opaque{node(S), isStatus(S.E.getType())})
      : Roles.Result.Does == Role::Ignored
          ? unknown(S.E)
          : deliver(S.E, obtain(Roles.Result, extentOf(S, Roles), node(S)));
  if (Out.Runs == Side::Host)
    lowerSizedCall(S, Roles, Result);
  else if (StringRef(S.Name).ends_with("memcpy_async") ||
           S.Name == "atomicCAS" || S.Name == "atomicExch")
    emit(Barrier{Barrier::Unknown, node(S)});
  else if (S.This && S.Class->isRecordType())
    callCollective(S);
  return Result;
}

} // namespace thrust_tidy::lower
