// The part of Lowering that handles every expression but calls.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Names.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy::flow {

/// The child whose register \p E shares.
static const Expr *wrapped(const Expr &E) {
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&E))
    return Opaque->getSourceExpr();
  return isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, CompoundLiteralExpr,
             CXXStdInitializerListExpr, SubstNonTypeTemplateParmExpr>(E)
             ? cast<Expr>(*E.child_begin())
             : nullptr;
}

Reg Lowering::reg(const Expr *E, Reg Missing) const {
  // The CFG has no element for parentheses and some other wrappers.
  for (; E; E = wrapped(*E))
    if (const auto Known = Regs.find(E); Known != Regs.end())
      return Known->second;
  return Missing;
}

Reg Lowering::valueOf(const Expr &E) {
  if (E.getType()->isArrayType())
    return offset(reg(&E));
  if (!E.isGLValue() || !Whole.isScalar(E.getType()) ||
      E.getType()->isFunctionType())
    return reg(&E);
  access(reg(&E), E);
  return Whole.holdsFacts(E.getType()) ? load(reg(&E)) : UnknownReg;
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
  if (E.isGLValue() || Whole.isScalar(E.getType()))
    return UnknownReg;
  const Reg Object = destination(E);
  if (Whole.holdsFacts(E.getType()))
    escape(Object, true);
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
      return UnknownReg;
    const Side Runs = D.hasAttr<CUDAGlobalAttr>() ? Side::Device : Out.Runs;
    return emit({Op::Function, 0, 0, 0, Whole.function(D, Runs)});
  }
  if (const FieldDecl *Field = Captures.lookup(&D)) {
    const Reg Held = member(This, Whole.field(*Field));
    return Field->getType()->isReferenceType() ? load(Held) : Held;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&D))
    return lowerTree(Binding->getHoldingVar()
                         ? Binding->getHoldingVar()->getInit()
                         : Binding->getBinding());
  const Reg Address = variable(D, &E);
  return D.getType()->isReferenceType() ? load(Address) : Address;
}

Reg Lowering::lowerMember(const MemberExpr &E) {
  const ValueDecl &D = *E.getMemberDecl();
  if (!isa<FieldDecl, VarDecl>(D))
    return UnknownReg;
  const Reg Address =
      isa<VarDecl>(D) ? variable(D) : member(reg(E.getBase()), Whole.field(D));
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
    return offset(reg(&Operand));
  case CK_NullToPointer:
    return NullReg;
  case CK_IntegralCast:
    if (!isAddress(E.getType()))
      return UnknownReg;
    return isa<IntegerLiteral>(Operand) ? NullReg : reg(&Operand);
  case CK_NoOp:
  case CK_FunctionToPointerDecay:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_BaseToDerived:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_Dynamic:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
    return reg(&Operand);
  default:
    return unknown(E);
  }
}

Reg Lowering::lowerUnary(const UnaryOperator &E) {
  const Expr &Operand = *E.getSubExpr();
  if (E.isIncrementDecrementOp()) {
    const Reg Moved = offset(valueOf(Operand));
    put(reg(&Operand), Operand.getType(), Moved);
    return E.isGLValue() ? reg(&Operand) : Moved;
  }
  return llvm::is_contained({UO_Deref, UO_AddrOf, UO_Extension}, E.getOpcode())
             ? reg(&Operand)
             : UnknownReg;
}

Reg Lowering::lowerBinary(const BinaryOperator &E) {
  const Expr &Left = *E.getLHS(), &Right = *E.getRHS();
  const QualType T = Left.getType();
  if (E.isCommaOp())
    return reg(&Right);
  if (E.isAssignmentOp()) {
    Reg New = reg(&Right);
    if (E.isCompoundAssignmentOp())
      New = isAddress(T) ? offset(valueOf(Left)) : UnknownReg;
    access(reg(&Left), Left);
    const auto *Field = dyn_cast<MemberExpr>(&Left);
    put(reg(&Left), T, New, Field ? Whole.node(&E, Field->getMemberDecl()) : 0);
    return E.isGLValue() ? reg(&Left) : New;
  }
  // Aligning an address as an integer keeps it in its allocation.
  if ((E.isAdditiveOp() || E.isBitwiseOp()) && T->isIntegerType() &&
      !isAddress(T) && !isFlag(T) && reg(&Left) > NullReg &&
      Right.isEvaluatable(AST))
    return offset(reg(&Left));
  if (!E.isAdditiveOp() || isAddress(T) == isAddress(Right.getType()))
    return UnknownReg;
  return offset(reg(isAddress(T) ? &Left : &Right));
}

Reg Lowering::lowerList(const Expr &E, ArrayRef<const Expr *> Values) {
  if (E.isGLValue() || Whole.isScalar(E.getType()))
    return Values.empty() ? NullReg : reg(Values.front());
  const Reg Object = destination(E);
  if (!Whole.holdsFacts(E.getType()))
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
    return UnknownReg;
  }
  if (Expr::EvalResult Result;
      isFlag(E.getType()) && E.isPRValue() && !E.isValueDependent() &&
      isa<CastExpr, DeclRefExpr, CXXBoolLiteralExpr, ImplicitValueInitExpr>(
          E) &&
      E.EvaluateAsInt(Result, AST))
    return emit({Op::Constant, 0, 0, 0,
                 unsigned(Result.Val.getInt().extOrTrunc(32).getZExtValue())});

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
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E))
    return offset(reg(Subscript->getBase()));
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return lowerCall(*Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return lowerConstruction(*Construction);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return emit({Op::Join, 0, reg(Choice->getTrueExpr(), NullReg),
                 reg(Choice->getFalseExpr(), NullReg)});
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
    const Reg Array = destination(E);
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
    return NullReg;
  return unknown(E);
}

} // namespace thrust_tidy::flow
