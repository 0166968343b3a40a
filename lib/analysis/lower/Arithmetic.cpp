// The part of Lowering that handles numbers and the operators.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace thrust_tidy::lower {

Reg Lowering::constant(const Expr &E, const APValue &Value,
                       SourceLocation Origin, bool IsNamed) {
  llvm::APSInt Integer =
      Value.isInt() ? Value.getInt() : llvm::APSInt(64, /*isUnsigned=*/false);
  bool IsWhole = Value.isInt();
  if (Value.isFloat())
    Value.getFloat().convertToInteger(Integer, llvm::APFloat::rmTowardZero,
                                      &IsWhole);
  const std::optional<int64_t> Number = Integer.tryExtValue();
  if (!IsWhole || !Number)
    return define(Opaque{node(E)});
  // The same in every unit that includes the file.
  const SourceManager &SM = AST.getSourceManager();
  const SourceLocation Spelled = SM.getSpellingLoc(Origin);
  const unsigned Place =
      llvm::xxh3_64bits(llvm::sys::path::filename(SM.getFilename(Spelled))) +
      SM.getFileOffset(Spelled);
  return define(Constant{*Number, node(E), Place & 0x7fffffffU,
                         IsNamed || Spelled != SM.getFileLoc(Origin),
                         isFlag(E.getType())});
}

std::optional<Reg> Lowering::lowerLeaf(const Expr &E) {
  const QualType T = E.getType();
  if (!E.isPRValue() || E.isValueDependent() || !(T->isRealType() || isFlag(T)))
    return std::nullopt;
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
      Size && Size->getKind() == UETT_SizeOf)
    if (const TypeId Type =
            Whole.Types.add(Size->getTypeOfArgument().getNonReferenceType()))
      return define(SizeOf{Whole.Types[Type].Bytes, Type, node(E)});
  const bool IsLeaf =
      isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr,
          DeclRefExpr, OffsetOfExpr, UnaryExprOrTypeTraitExpr, SizeOfPackExpr,
          TypeTraitExpr, SubstNonTypeTemplateParmExpr>(E) ||
      (isFlag(T) && isa<CastExpr, ImplicitValueInitExpr>(E));
  Expr::EvalResult Result;
  if (!IsLeaf || !E.EvaluateAsRValue(Result, AST) || Result.HasSideEffects)
    return std::nullopt;
  const NamedDecl *Named = declarationOf(E);
  if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    Named = Parameter->getParameter();
  return constant(E, Result.Val, Named ? Named->getLocation() : E.getExprLoc(),
                  Named);
}

Reg Lowering::lowerConstant(const Expr &Written) {
  if (const Reg Known = Constants.lookup(&Written))
    return Known;
  const llvm::SaveAndRestore Hoisted(InPrologue, true);
  const Expr *E = Written.IgnoreParens();
  const auto *Cast = dyn_cast<CastExpr>(E);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  std::optional<Reg> Result = lowerLeaf(*E);
  if (!Result &&
      (E->isGLValue() || (Cast && Cast->getCastKind() == CK_LValueToRValue)))
    Result = namedConstant(*E->IgnoreImpCasts());
  else if (!Result && ((Cast && Cast->getCastKind() == CK_IntegralCast) ||
                       isa<ConstantExpr>(E)))
    Result = lowerConstant(*cast<Expr>(*E->child_begin()));
  else if (Binary &&
           (Binary->isAdditiveOp() || Binary->isMultiplicativeOp() ||
            Binary->isShiftOp()) &&
           Binary->getLHS()->getType()->isIntegerType())
    Result =
        arithmetic(Binary->getOpcode(), lowerConstant(*Binary->getLHS()),
                   lowerConstant(*Binary->getRHS()), E->getType(), node(*E));
  if (Expr::EvalResult Value; !Result && E->EvaluateAsRValue(Value, AST))
    Result = constant(*E, Value.Val, E->getExprLoc(), /*IsNamed=*/true);
  return Constants[&Written] = Result.value_or(UnknownReg);
}

std::optional<Reg> Lowering::namedConstant(const Expr &E) {
  const auto *Named = dyn_cast_or_null<VarDecl>(declarationOf(E));
  if (!Named || !Named->getType().isConstQualified() ||
      Named->getType().isVolatileQualified() ||
      !Named->getType()->isRealType() || isa<ParmVarDecl>(Named) ||
      (Named->hasLocalStorage() &&
       Named->getParentFunctionOrMethod() == Function))
    return std::nullopt;
  const Expr *Init = Named->getAnyInitializer(Named);
  if (!Init || Init->isValueDependent() || !Named->evaluateValue())
    return std::nullopt;
  return define(Mention{lowerConstant(*Init), node(*E.IgnoreParenImpCasts()),
                        /*IsVariable=*/true});
}

Reg Lowering::arithmetic(BinaryOperatorKind Kind, Reg Left, Reg Right,
                         QualType T, NodeId At) {
  static constexpr std::pair<BinaryOperatorKind, Operator> Operators[] = {
      {BO_Add, Operator::Add},        {BO_Sub, Operator::Subtract},
      {BO_Mul, Operator::Multiply},   {BO_Div, Operator::Divide},
      {BO_Rem, Operator::Remainder},  {BO_Shl, Operator::ShiftLeft},
      {BO_Shr, Operator::ShiftRight}, {BO_And, Operator::And},
      {BO_Or, Operator::Or},          {BO_Xor, Operator::Xor},
      {BO_LT, Operator::Less},        {BO_LE, Operator::LessOrEqual},
      {BO_EQ, Operator::Equal},       {BO_NE, Operator::NotEqual},
      {BO_LAnd, Operator::Both},      {BO_LOr, Operator::Either}};
  if (Kind == BO_GT || Kind == BO_GE) {
    Kind = BinaryOperator::reverseComparisonOp(Kind);
    std::swap(Left, Right);
  }
  if (Kind == BO_Div && !T->isIntegerType())
    return compute(Operator::Ratio, Left, Right, At);
  for (const auto &[Written, Does] : Operators)
    if (Written == Kind) {
      const Reg Exact = compute(Does, Left, Right, At);
      return T->isUnsignedIntegerType() ? wrap(Exact, T) : Exact;
    }
  return define(Opaque{At});
}

Reg Lowering::truthOf(const Expr &E) {
  const auto *Logical = dyn_cast<BinaryOperator>(E.IgnoreParens());
  if (reg(&E) || !Logical || !Logical->isLogicalOp())
    return reg(&E);
  return lowerBinary(*Logical);
}

/// What a pointer, or an address that is an integer, counts in.
static QualType unitOf(QualType T, const ASTContext &AST) {
  return T->isPointerType() && !T->isVoidPointerType() ? T->getPointeeType()
                                                       : AST.CharTy;
}

Reg Lowering::lowerUnary(const UnaryOperator &E) {
  const Expr &Operand = *E.getSubExpr();
  const QualType T = Operand.getType();
  switch (E.getOpcode()) {
  case UO_Deref:
  case UO_AddrOf:
    if (const auto *Name =
            dyn_cast<DeclRefExpr>(E.getSubExpr()->IgnoreParens());
        Name && Out.Runs == Side::Host && Name->getType()->isArithmeticType())
      Lent.insert(Name->getDecl());
    [[fallthrough]];
  case UO_Extension:
  case UO_Plus:
    return reg(&Operand);
  case UO_Minus:
    return wrap(compute(Operator::Subtract, number(0), reg(&Operand), node(E)),
                T);
  case UO_Not:
    return wrap(compute(Operator::Subtract, number(-1), reg(&Operand), node(E)),
                T);
  case UO_LNot:
    return compute(Operator::Equal, truthOf(Operand), number(0), node(E));
  default:
    break;
  }
  if (!E.isIncrementDecrementOp())
    return unknown(E);
  access(reg(&Operand), Operand, AccessMode::Update);
  const Reg Old = contentOf(Operand);
  const Reg New =
      isAddress(T)
          ? advance(Old, number(1), unitOf(T, AST), node(E), Move::Sum,
                    E.isDecrementOp())
          : wrap(compute(E.isIncrementOp() ? Operator::Add : Operator::Subtract,
                         Old, number(1), node(E)),
                 T);
  put(reg(&Operand), T, New);
  return E.isGLValue() ? reg(&Operand) : E.isPostfix() ? Old : New;
}

Reg Lowering::lowerAssignment(const BinaryOperator &E) {
  const Expr &Left = *E.getLHS();
  const QualType T = Left.getType();
  Reg New = reg(E.getRHS());
  access(reg(&Left), Left,
         E.isCompoundAssignmentOp() ? AccessMode::Update : AccessMode::Write);
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(&E)) {
    const BinaryOperatorKind Kind =
        BinaryOperator::getOpForCompoundAssignment(E.getOpcode());
    const QualType Exact = Update->getComputationResultType();
    if (!isAddress(T))
      New = arithmetic(Kind, contentOf(Left), New, Exact, node(E));
    else if (BinaryOperator::isAdditiveOp(Kind))
      New = advance(contentOf(Left), New, unitOf(T, AST), node(E), Move::Sum,
                    Kind == BO_Sub);
    else
      New = offset(contentOf(Left));
    if (T->isIntegerType() && Exact->isFloatingType())
      New = compute(Operator::Floor, New, number(0));
    else if (!AST.hasSameUnqualifiedType(T, Exact))
      New = wrap(New, T);
  }
  const auto *Field = dyn_cast<MemberExpr>(&Left);
  put(reg(&Left), T, New, Field ? node(E, Field->getMemberDecl()) : NoNode);
  return E.isGLValue() ? reg(&Left) : New;
}

Reg Lowering::lowerBinary(const BinaryOperator &E) {
  const Expr *Left = E.getLHS(), *Right = E.getRHS();
  if (E.isCommaOp())
    return reg(Right);
  if (E.isAssignmentOp())
    return lowerAssignment(E);
  if (E.isPtrMemOp())
    return UnknownReg;
  if (E.isAdditiveOp() &&
      isAddress(Left->getType()) != isAddress(Right->getType())) {
    if (!isAddress(Left->getType()))
      std::swap(Left, Right);
    return advance(reg(Left), reg(Right), unitOf(Left->getType(), AST), node(E),
                   Move::Sum, E.getOpcode() == BO_Sub);
  }
  // Aligning an address as an integer keeps it in its allocation.
  if ((E.isAdditiveOp() || E.isBitwiseOp()) &&
      Left->getType()->isIntegerType() && Addresses.contains(reg(Left)) &&
      Right->isEvaluatable(AST))
    return Reg(*Addresses.insert(offset(reg(Left))).first);
  const Reg Result = arithmetic(E.getOpcode(), truthOf(*Left), truthOf(*Right),
                                E.getType(), node(E));
  return E.getOpcode() == BO_Sub && Left->getType()->isPointerType()
             ? compute(Operator::Divide, Result,
                       bytes(unitOf(Left->getType(), AST)))
             : Result;
}

std::optional<Reg> Lowering::callArithmetic(const Site &S) {
  if (const auto *Test = dyn_cast<CXXOperatorCallExpr>(&S.E);
      Test && (S.Name == "operator==" || S.Name == "operator!=")) {
    const auto *Left =
        dyn_cast<CXXTypeidExpr>(Test->getArg(0)->IgnoreParenImpCasts());
    const auto *Right =
        dyn_cast<CXXTypeidExpr>(Test->getArg(1)->IgnoreParenImpCasts());
    if (Left && Right && Left->isTypeOperand() && Right->isTypeOperand())
      return number(AST.hasSameType(Left->getTypeOperand(AST),
                                    Right->getTypeOperand(AST)) ==
                    (S.Name == "operator=="));
    if (llvm::all_of(Test->arguments(), [&](const Expr *Each) {
          return plainName(Each->getType()) == "__gnu_cxx::__normal_iterator";
        }))
      return compute(
          S.Name == "operator==" ? Operator::Equal : Operator::NotEqual,
          valueOf(*Test->getArg(0)), valueOf(*Test->getArg(1)), node(S));
  }
  const QualType T = S.E.getType();
  if (!S.Class.isNull() || !T->isRealType() ||
      !llvm::all_of(
          S.Args, [](const Expr *Arg) { return Arg->getType()->isRealType(); }))
    return std::nullopt;
  static const llvm::StringMap<Operator> Functions{
      {"min", Operator::Min},          {"umin", Operator::Min},
      {"fmin", Operator::Min},         {"fminf", Operator::Min},
      {"max", Operator::Max},          {"umax", Operator::Max},
      {"fmax", Operator::Max},         {"fmaxf", Operator::Max},
      {"ceil", Operator::Ceil},        {"ceilf", Operator::Ceil},
      {"floor", Operator::Floor},      {"floorf", Operator::Floor},
      {"__mul24", Operator::Multiply}, {"__umul24", Operator::Multiply},
      {"ceil_div", Operator::Divide}};
  if (!Functions.contains(S.Name))
    return S.Args.size() == 1 && S.E.isPRValue() && T->isFloatingType() &&
                   S.Args[0]->isPRValue() && Out.Runs == Side::Device
               ? std::optional(define(
                     Opaque{node(S), /*IsStatus=*/false, reg(S.Args[0])}))
               : std::nullopt;
  const Operator Does = Functions.lookup(S.Name);
  const bool Rounds = Does == Operator::Ceil || Does == Operator::Floor;
  if (S.Args.size() != (Rounds ? 1 : 2))
    return std::nullopt;
  Reg Left = valueOf(*S.Args.front());
  const Reg Right = Rounds ? number(0) : valueOf(*S.Args.back());
  if (Does == Operator::Divide)
    Left = compute(Operator::Subtract, compute(Operator::Add, Left, Right),
                   number(1));
  const Reg Result = compute(Does, Left, Right, node(S));
  if (!S.E.isGLValue())
    return Result;
  const Reg Address = local(node(S));
  store(Address, Result, Scalar::Number);
  return Address;
}

} // namespace thrust_tidy::lower
