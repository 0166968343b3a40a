// The part of Lowering that handles expressions, but for calls and arithmetic.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Families.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy::lower {

/// The child whose register \p E shares.
static const Expr *wrapped(const Expr &E) {
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&E))
    return Opaque->getSourceExpr();
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(&E))
    return Property->getResultExpr();
  return isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, CompoundLiteralExpr,
             CXXStdInitializerListExpr, SubstNonTypeTemplateParmExpr>(E)
             ? cast<Expr>(*E.child_begin())
             : nullptr;
}

Reg Registers::of(const Expr *E, Reg Missing) const {
  // The CFG has no element for parentheses and some other wrappers.
  for (; E; E = wrapped(*E))
    if (const auto Known = OfExpressions.find(E); Known != OfExpressions.end())
      return Known->second;
  return Missing;
}

Reg Lowering::contentOf(const Expr &E) {
  const std::optional<Scalar> Holds = Whole.scalarOf(E.getType());
  std::optional<Reg> Value = namedConstant(E);
  if (!Value)
    Value = Holds ? load(reg(&E), *Holds, node(*E.IgnoreParenImpCasts()))
                  : UnknownReg;
  return Regs.Contents[&E] = *Value;
}

Reg Lowering::valueOf(const Expr &E) {
  if (E.getType()->isArrayType())
    return Regs.Contents[&E] = decay(E);
  if (!E.isGLValue() || !Whole.isScalar(E.getType()) ||
      E.getType()->isFunctionType())
    return reg(&E);
  if (const std::optional<Reg> Value = namedConstant(E))
    return *Value;
  access(reg(&E), E);
  return contentOf(E);
}

Reg Lowering::lowerTree(const Expr *E) {
  if (!E)
    return UnknownReg;
  if (!isa<LambdaExpr, UnaryExprOrTypeTraitExpr, CXXNewExpr>(E))
    for (const Stmt *Child : E->children())
      lowerTree(dyn_cast_or_null<Expr>(Child));
  lowerStatement(*E);
  return reg(E);
}

/// The register of \p E when nothing is known of its value.
Reg Lowering::unknown(const Expr &E) {
  // It may poll a flag that the GPU sets.
  if (isa<AtomicExpr>(E) && Out.Runs == Side::Host)
    emit(Order{Order::MayWait, UnknownReg, UnknownReg, node(E)});
  if (E.isGLValue() || Whole.isScalar(E.getType()))
    return E.isPRValue() && Whole.scalarOf(E.getType())
               ? define(Opaque{node(E, calleeOf(E)),
                               isa<CallExpr>(E) && isStatus(E.getType()),
                               UnknownReg,
                               calleeOf(E) && readsInput(*calleeOf(E))})
               : UnknownReg;
  const Reg Object = destination(E);
  if (Whole.holdsPointers(E.getType()))
    escape(Object, true, node(E, calleeOf(E)));
  else if (Whole.layoutOf(E.getType()))
    emit(Overwrite{Object, node(E)});
  return Object;
}

Reg Lowering::lowerName(const DeclRefExpr &E) {
  const ValueDecl &D = *E.getDecl();
  if (isa<FunctionDecl>(D)) {
    const auto *Call = dyn_cast_or_null<CallExpr>(
        Parents->getParentIgnoreParenImpCasts(const_cast<DeclRefExpr *>(&E)));
    if (Call && Call->getCalleeDecl() == &D)
      return UnknownReg;
    Whole.AddressTaken.insert(D.getCanonicalDecl());
    if (isLibrary(D) || Whole.signatureOf(cast<FunctionDecl>(D)))
      return define(Opaque{node(E, &D)});
    const Side Runs = D.hasAttr<CUDAGlobalAttr>() ? Side::Device : Out.Runs;
    return define(FunctionAddress{Whole.function(D, Runs), node(E, &D)});
  }
  if (const FieldDecl *Field = Captures.lookup(&D)) {
    const Reg Held = member(This, Whole.field(*Field));
    return Field->getType()->isReferenceType() ? load(Held) : Held;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&D))
    return lowerTree(Binding->getHoldingVar()
                         ? Binding->getHoldingVar()->getInit()
                         : Binding->getBinding());
  if (E.isNonOdrUse() == NOUR_Constant && namedConstant(E))
    return UnknownReg;
  const Reg Address = variable(D, &E);
  return D.getType()->isReferenceType() ? load(Address) : Address;
}

Reg Lowering::lowerMember(const MemberExpr &E) {
  const ValueDecl &D = *E.getMemberDecl();
  if (!isa<FieldDecl, VarDecl>(D))
    return UnknownReg;
  const Reg Address = isa<VarDecl>(D)
                          ? variable(D, &E)
                          : member(reg(E.getBase()), Whole.field(D));
  if (!D.getType()->isReferenceType())
    return Address;
  access(Address, E);
  return load(Address);
}

Reg Lowering::lowerCast(const CastExpr &E) {
  const Expr &Operand = *E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue: {
    if (Whole.isScalar(E.getType()))
      return valueOf(Operand);
    const Reg Object = destination(E);
    access(reg(&Operand), Operand);
    put(Object, E.getType(), reg(&Operand));
    return Object;
  }
  case CK_ArrayToPointerDecay:
    return decay(Operand);
  case CK_NullToPointer:
    return NullReg;
  case CK_IntegralCast:
    return isAddress(E.getType()) && isa<IntegerLiteral>(Operand)
               ? NullReg
               : wrap(reg(&Operand), E.getType());
  case CK_IntegralToBoolean:
    return compute(Operator::NotEqual, reg(&Operand), number(0));
  case CK_FloatingToIntegral:
    return compute(Operator::Floor, reg(&Operand), number(0), node(E));
  case CK_BitCast:
  case CK_DerivedToBase:
    return E.isPRValue() ? retype(reg(&Operand), Operand) : reg(&Operand);
  case CK_PointerToIntegral:
    Addresses.insert(reg(&Operand));
    [[fallthrough]];
  case CK_NoOp:
  case CK_FunctionToPointerDecay:
  case CK_LValueBitCast:
  case CK_BaseToDerived:
  case CK_UncheckedDerivedToBase:
  case CK_Dynamic:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_IntegralToPointer:
  case CK_IntegralToFloating:
  case CK_FloatingCast:
    return reg(&Operand);
  default:
    return unknown(E);
  }
}

Reg Lowering::retype(Reg Pointer, const Expr &E) {
  const TypeId Pointee = Whole.Types.add(pointeeOf(E.getType()));
  // A cast to bytes says nothing of what the bytes are.
  if (!Pointee || Pointer == NullReg ||
      (Whole.Types[Pointee].Bytes == 1 &&
       isa<ExplicitCastExpr>(E.IgnoreParenImpCasts())))
    return Pointer;
  return define(Retype{Pointer, Pointee, node(E)});
}

Reg Lowering::lowerList(const Expr &E, ArrayRef<const Expr *> Values) {
  if (E.isGLValue() || Whole.isScalar(E.getType()))
    return !Values.empty()                                 ? reg(Values.front())
           : Whole.scalarOf(E.getType()) == Scalar::Number ? number(0)
                                                           : NullReg;
  const Reg Object = destination(E);
  if (E.getType()->isArrayType() && !Whole.holdsPointers(E.getType()) &&
      !elementField(Values.size()))
    return Object;
  for (const auto [Index, Value] : llvm::enumerate(Values)) {
    if (!Value)
      continue;
    // A glvalue that is no array binds a reference.
    const bool Binds = Value->isGLValue() && !Value->getType()->isArrayType();
    initialise(element(E, Object, Index),
               Binds ? AST.VoidPtrTy : Value->getType(), *Value);
  }
  return Object;
}

Reg Lowering::lowerLambda(const LambdaExpr &E) {
  const Reg Object = destination(E);
  for (const auto [Field, Value] :
       llvm::zip(E.getLambdaClass()->fields(), E.capture_inits()))
    if (Value)
      initialise(member(Object, Whole.field(*Field)), Field->getType(), *Value);
  return Object;
}

Reg Lowering::lowerExpr(const Expr &E) {
  if (E.getType().isNull())
    return UnknownReg;
  if (isa<RecoveryExpr>(E) || E.isTypeDependent()) {
    for (const Stmt *Child : E.children())
      escape(reg(dyn_cast_or_null<Expr>(Child)), true);
    Out.IsPartial = true;
    return UnknownReg;
  }
  if (const std::optional<Reg> Leaf = lowerLeaf(E))
    return *Leaf;
  if (const Expr *Inner = wrapped(E))
    return reg(Inner);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return lowerCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return lowerName(*Name);
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return lowerMember(*Member);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return lowerUnary(*Unary);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return lowerBinary(*Binary);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E)) {
    const Expr &Array = *Subscript->getBase()->IgnoreParenImpCasts();
    return advance(reg(Subscript->getBase()), reg(Subscript->getIdx()),
                   E.getType(), node(E), Move::Element, /*Backwards=*/false,
                   Array.getType()->isArrayType()
                       ? exactElement(reg(&Array), *Subscript->getIdx())
                       : UnknownReg);
  }
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return lowerCall(*Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return lowerConstruction(*Construction);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return define(Select{truthOf(*Choice->getCond()),
                         reg(Choice->getTrueExpr(), NullReg),
                         reg(Choice->getFalseExpr(), NullReg), node(E)});
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return lowerList(E, List->inits());
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(&E))
    return lowerList(E, List->getInitExprs());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return lowerLambda(*Lambda);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E)) {
    if (!Whole.isScalar(E.getType()))
      return reg(Temporary->getSubExpr());
    const Reg Address = local(Whole.node(&E));
    put(Address, E.getType(), reg(Temporary->getSubExpr()));
    return Address;
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(&E)) {
    if (New->getInitializer() && !New->isArray())
      initialise(reg(New), New->getAllocatedType(), *New->getInitializer());
    return reg(New);
  }
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E))
    lowerDelete(*Delete);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return lowerTree(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E);
      Default && Default->getExpr()->isEvaluatable(AST) &&
      Whole.isScalar(E.getType()))
    return lowerTree(Default->getExpr());
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(&E)) {
    const Reg Array = offset(destination(E));
    put(Array, E.getType(),
        offset(lowerTree(Loop->getCommonExpr()->getSourceExpr())));
    return Array;
  }
  if (isa<CXXThisExpr>(E))
    return thisPointer();
  if (isa<StringLiteral>(E))
    return local(Whole.node(&E));
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr>(E))
    return Whole.scalarOf(E.getType()) == Scalar::Number ? number(0) : NullReg;
  return unknown(E);
}

} // namespace thrust_tidy::lower
