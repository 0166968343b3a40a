// The part of Lowering that handles calls of the user's code, and of code that
// nothing is known of.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/PatternLowering.h"
#include "lib/source/Names.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy::lower {

/// Null if a virtual call may run another function.
static const FunctionDecl *staticCallee(const CallExpr &E, const Expr *Object) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(E.getDirectCallee());
  const auto *Named = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
  if (!Method || !Object || !Method->isVirtual() || isLibrary(*Method) ||
      (Named && Named->hasQualifier()))
    return E.getDirectCallee();
  return Method->getDevirtualizedMethod(Object, false);
}

/// The arguments of a Thrust algorithm that are values, taken by reference. The
/// caller's side reads them, wherever the algorithm runs.
static SmallVector<const Expr *> valuesGivenTo(const CallExpr &E) {
  SmallVector<const Expr *> Values;
  const auto IsValue = [](const Expr *Arg) {
    return Arg->isLValue() && Arg->getType().isConstQualified() &&
           Arg->getType()->isArithmeticType();
  };
  if (llvm::any_of(E.arguments(), IsValue) && algorithmOf(E))
    llvm::copy_if(E.arguments(), std::back_inserter(Values), IsValue);
  return Values;
}

Reg Lowering::lowerCall(const CallExpr &E) {
  Site S{E, E.getDirectCallee(), {E.getArgs(), E.getNumArgs()}};
  if (S.Callee && S.Callee == AST.getcudaConfigureCallDecl())
    return UnknownReg;
  if (S.Callee)
    S.Name = S.Callee->getNameAsString();
  if (lowerLaunch(S))
    return unknown(E);
  if (!S.Callee && E.getCallee()->getType()->isFunctionPointerType())
    return callThroughPointer(E);
  for (const Expr *Value : valuesGivenTo(E))
    access(reg(Value), *Value->IgnoreParenImpCasts());
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&E)) {
    Object = Member->getImplicitObjectArgument();
  } else if (isa<CXXOperatorCallExpr>(E) &&
             isa_and_nonnull<CXXMethodDecl>(S.Callee)) {
    Object = S.Args.front();
    S.Args = S.Args.drop_front();
  }
  if (Object) {
    S.This = reg(Object);
    S.Object = Object->IgnoreParenImpCasts();
    S.Class = Object->IgnoreParenImpCasts()->getType();
    if (S.Class->isPointerType() || S.Class->isArrayType())
      S.Class = pointeeOf(S.Class);
  }
  if (S.Callee && !Whole.signatureOf(*S.Callee)) {
    const FunctionDecl *Only = staticCallee(E, Object);
    S.IsVirtual = !Only;
    S.Callee = Only ? Only : S.Callee;
  }
  return dispatch(S);
}

/// Making an object brings its virtual functions into the program.
void Lowering::nameVirtuals(const CXXRecordDecl &Class) {
  if (!Class.isPolymorphic() || isLibrary(Class))
    return;
  for (const CXXMethodDecl *Method : Class.methods())
    if (Method->isVirtual() && Method->isUserProvided()) {
      Whole.function(*Method, Out.Runs);
      Whole.CallsUnseen |= !Method->isPureVirtual() && !codeOf(*Method);
    }
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (const CXXRecordDecl *Inherited = Base.getType()->getAsCXXRecordDecl())
      nameVirtuals(*Inherited);
}

/// The constructor of a base, if \p Made is inherited and does no more than
/// that.
static const CXXConstructorDecl *withoutHeir(const CXXConstructorDecl *Made) {
  const CXXRecordDecl &Heir = *Made->getParent();
  return Made->isInheritingConstructor() && Heir.field_empty() &&
                 Heir.getNumBases() == 1 &&
                 !isLibrary(*Made->getInheritedConstructor().getConstructor())
             ? Made->getInheritedConstructor().getConstructor()
             : Made;
}

Reg Lowering::lowerConstruction(const CXXConstructExpr &E) {
  Site S{E, withoutHeir(E.getConstructor()), {E.getArgs(), E.getNumArgs()}};
  S.Class = AST.getBaseElementType(E.getType());
  if (Whole.isScalar(S.Class))
    return makeHandle(S, S.Class);
  S.This = E.getType()->isArrayType() ? offset(destination(E)) : destination(E);
  nameVirtuals(*E.getConstructor()->getParent());
  const auto *Return = dyn_cast_or_null<ReturnStmt>(
      Parents->getParentIgnoreParenCasts(const_cast<CXXConstructExpr *>(&E)));
  if (!E.isElidable() && !(Return && Return->getNRVOCandidate() &&
                           Return->getNRVOCandidate()->isNRVOVariable()))
    dispatch(S);
  return S.This;
}

Reg Lowering::dispatch(const Site &S) {
  if (!S.Callee)
    return callUnknown(S);
  if (const auto &Roles = Whole.signatureOf(*S.Callee))
    return callFlat(S, *Roles);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(S.Callee);
      Method && Method->isTrivial() && !S.Class.isNull() &&
      !Whole.isScalar(S.Class)) {
    if (!S.Args.empty() && !Method->getParent()->isEmpty()) {
      // It copies only its own class, which may be a base of the object's.
      const Expr &From = *S.Args.front();
      access(reg(&From), *From.IgnoreParenImpCasts());
      if (const auto *Assignment = dyn_cast<CXXOperatorCallExpr>(&S.E))
        access(S.This, *Assignment->getArg(0), AccessMode::Write);
      put(S.This, From.getType(), reg(&From), Whole.node(&S.E));
    }
    return S.This;
  }
  if (!isLibrary(*S.Callee) && (!S.Callee->getBuiltinID() || codeOf(*S.Callee)))
    return callUser(S);
  if (const auto *Call = dyn_cast<CallExpr>(&S.E))
    if (const auto Model = algorithmOf(*Call))
      return callAlgorithm(*Call, *Model);
  for (const auto Lower : {&Lowering::bindStream, &Lowering::makeBoxPart,
                           &Lowering::callArithmetic, &Lowering::callIntrinsic,
                           &Lowering::callLibrary})
    if (const std::optional<Reg> Result = (this->*Lower)(S))
      return *Result;
  return callUnknown(S);
}

Call Lowering::callOf(const FunctionDecl &Callee, NodeId At,
                      SmallVector<Passed, 0> Arguments, bool Crosses) {
  Arguments.resize(std::max<size_t>(Arguments.size(),
                                    FirstPosition + Callee.getNumParams()));
  for (const auto [Position, Each] : llvm::enumerate(Arguments))
    Each.Parameter = Whole.parameter(Callee, Position);
  Whole.CallsUnseen |=
      !codeOf(Callee) && !isLibrary(Callee) && !Callee.isPureVirtual();
  return {Whole.function(Callee, Crosses ? Side::Device : Out.Runs),
          std::move(Arguments), At, Crosses};
}

bool mayChange(const Expr &Arg) {
  const QualType T = Arg.isGLValue() ? Arg.getType() : pointeeOf(Arg.getType());
  return !T.isNull() && !T.isConstQualified() && !T->isFunctionType();
}

Reg Lowering::callUser(const Site &S) {
  const bool InMemory = !isa<CXXConstructExpr>(S.E) && S.E.isPRValue() &&
                        !Whole.isScalar(S.E.getType());
  const Reg Object = InMemory ? destination(S.E) : UnknownReg;
  const auto *Method = dyn_cast<CXXMethodDecl>(S.Callee);
  SmallVector<Passed, 0> Arguments{
      {S.This, node(S), NoField, !Method || !Method->isConst()}, {Object}};
  for (const Expr *Arg : S.Args)
    Arguments.push_back({reg(Arg), Whole.node(Arg, S.Callee, S.E.getExprLoc()),
                         NoField, mayChange(*Arg)});
  Call Direct = callOf(*S.Callee, node(S), std::move(Arguments));
  Direct.IsVirtual = S.IsVirtual;
  const Reg Result = define(std::move(Direct));
  return InMemory ? Object : Result;
}

Reg Lowering::callThroughPointer(const CallExpr &E) {
  const auto *Pointer = dyn_cast_or_null<NamedDecl>(E.getCalleeDecl());
  const bool InMemory = E.isPRValue() && !Whole.isScalar(E.getType());
  const Reg Object = InMemory ? destination(E) : UnknownReg;
  if (Out.Runs == Side::Device)
    use(UseKind::Invoke, reg(E.getCallee()), Space::Unknown, node(E));
  Call Indirect{FirstFunction,
                {{}, {Object}},
                node(E, Pointer),
                false,
                reg(E.getCallee())};
  for (const Expr *Arg : E.arguments())
    Indirect.Arguments.push_back({reg(Arg),
                                  Whole.node(Arg, Pointer, E.getExprLoc()),
                                  NoField, mayChange(*Arg)});
  const Reg Result = define(std::move(Indirect));
  return InMemory ? Object : Result;
}

/// Whether the library function \p S prints its arguments of type char *.
static bool printsText(StringRef Name, ArrayRef<const Expr *> Args) {
  return Name == "operator<<" ||
         (Name.ends_with("printf") && llvm::any_of(Args, [](const Expr *Arg) {
            const auto *Format = dyn_cast<StringLiteral>(Arg->IgnoreImpCasts());
            return Format && Format->getBytes().contains("%s") &&
                   !Format->getBytes().contains("%p");
          }));
}

/// Whether \p F works on the values of its operands, as for `__half`, and does
/// not just compute an address.
static bool readsOperands(const FunctionDecl &F) {
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(&F))
    return Conversion->getConversionType()->isArithmeticType();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    return Constructor->isCopyOrMoveConstructor() &&
           !Constructor->getParent()->isEmpty();
  return !llvm::is_contained(
      {OO_None, OO_Call, OO_Subscript, OO_Amp, OO_Arrow, OO_Comma},
      F.getOverloadedOperator());
}

Reg Lowering::callUnknown(const Site &S) {
  const bool Library = S.Callee && isLibrary(*S.Callee);
  if (Library && readsOperands(*S.Callee)) {
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&S.E))
      access(S.This,
             *Member->getImplicitObjectArgument()->IgnoreParenImpCasts());
    else if (isa<CXXConstructorDecl>(S.Callee))
      access(reg(S.Args.front()), *S.Args.front()->IgnoreParenImpCasts());
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&S.E))
      for (const Expr *Operand : Operator->arguments())
        if (Operand->isGLValue() && Operand->getType()->isRecordType())
          access(reg(Operand), *Operand->IgnoreParenImpCasts(),
                 Operator->getOperator() == OO_Equal &&
                         Operand == Operator->getArg(0)
                     ? AccessMode::Write
                     : AccessMode::Read);
  }
  for (const Expr *Arg : S.Args) {
    const QualType T = Arg->getType();
    // The libraries' functions only borrow these.
    if (Library && isRuntimeObject(T) && !Arg->isGLValue() &&
        !isa<CXXConstructorDecl>(S.Callee) &&
        (S.Class.isNull() || S.Name == "on") &&
        !StringRef(S.Name).contains("Destroy") &&
        !StringRef(S.Name).contains("Free"))
      continue;
    const bool Scans = StringRef(S.Name).ends_with("scanf") &&
                       T->isPointerType() &&
                       T->getPointeeType()->isArithmeticType();
    if (Library &&
        (Scans || (T->isPointerType() && T->getPointeeType()->isCharType() &&
                   printsText(S.Name, S.Args))))
      use(UseKind::Access, reg(Arg), ownSpace(), Whole.node(Arg, S.Callee));
    else if (Library && Arg->isGLValue() && T->isArithmeticType() &&
             ((T.isConstQualified() && S.E.getType() == T) ||
              S.Name == "operator>>"))
      access(reg(Arg), *Arg);
    else if (Arg->isGLValue() || Whole.holdsPointers(T))
      escape(reg(Arg), mayChange(*Arg), node(S));
    if (Library && (Scans || (S.Name == "operator>>" && Arg->isGLValue())))
      emit(Overwrite{reg(Arg), node(S)});
  }
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
      isa<CallExpr>(S.E) ? cast<CallExpr>(S.E).getDirectCallee() : S.Callee);
  escape(S.This, !Method || !Method->isConst(), node(S));
  if (!S.Callee)
    emit(Interfere{node(S)});
  else if (Out.Runs == Side::Host)
    lowerUnknownOrder(S);
  return isa<CXXConstructExpr>(S.E) ? S.This : unknown(S.E);
}

Reg Lowering::allocateNew(const CXXNewExpr &E) {
  const FunctionDecl *Allocator = E.getOperatorNew();
  if (!Allocator)
    return UnknownReg;
  if (Allocator->isReservedGlobalPlacementOperator())
    return define(Mention{reg(E.getPlacementArg(0)), node(E)});
  if (!isLibrary(*Allocator) && !Allocator->isImplicit())
    return invoke(*Allocator, Whole.node(&E, Allocator), {});
  return obtain({Role::Allocates, Space::Host},
                E.isArray()
                    ? bytes(reg(*E.getArraySize()), E.getAllocatedType())
                    : bytes(E.getAllocatedType()),
                node(E));
}

void Lowering::lowerDelete(const CXXDeleteExpr &E) {
  const FunctionDecl *Release = E.getOperatorDelete();
  const Reg Pointer = reg(E.getArgument());
  const NodeId At = Whole.node(&E);
  if (!Release || E.getDestroyedType().isNull())
    return;
  const CXXRecordDecl *Class = E.getDestroyedType()->getAsCXXRecordDecl();
  const bool MayBeDerived =
      Class && Class->hasDefinition() && Class->isPolymorphic();
  if (!isLibrary(*Release) && !Release->isImplicit()) {
    destroy(Pointer, E.getDestroyedType(), At);
    invoke(*Release, Whole.node(&E, Release), {{}, {}, {Pointer}});
  } else if (Out.Runs == Side::Host && !MayBeDerived) {
    use(UseKind::Release, Pointer, Space::Host, At);
    destroy(E.isArrayForm() ? offset(Pointer) : Pointer, E.getDestroyedType(),
            At);
  }
}

} // namespace thrust_tidy::lower
