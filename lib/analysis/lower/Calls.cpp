// The part of Lowering that handles launches, and calls of the user's code and
// of code that nothing is known of.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Sketch.h"
#include "lib/model/Names.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy::flow {

/// Null if a virtual call may run another function.
static const FunctionDecl *staticCallee(const CallExpr &E, const Expr *Object) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(E.getDirectCallee());
  const auto *Named = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
  if (!Method || !Object || !Method->isVirtual() || isLibrary(*Method) ||
      (Named && Named->hasQualifier()))
    return E.getDirectCallee();
  return Method->getDevirtualizedMethod(Object, false);
}

Reg Lowering::lowerCall(const CallExpr &E) {
  Site S{E, E.getDirectCallee(), {E.getArgs(), E.getNumArgs()}};
  if (!S.Callee && E.getCallee()->getType()->isFunctionPointerType())
    return callThroughPointer(E);
  if (isa<CUDAKernelCallExpr>(E) && S.Callee) {
    SmallVector<std::pair<const Expr *, Reg>> Args;
    for (const Expr *Arg : S.Args)
      Args.emplace_back(Arg, reg(Arg));
    launch(E, *S.Callee, Args);
    return UnknownReg;
  }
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
    S.Class = Object->IgnoreParenImpCasts()->getType();
    if (S.Class->isPointerType() || S.Class->isArrayType())
      S.Class = pointeeOf(S.Class);
  }
  if (S.Callee)
    S.Name = S.Callee->getNameAsString();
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

/// A library is going to construct a \p T with arguments that are not followed.
void Lowering::exposeConstructors(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || isLibrary(*Class))
    return;
  nameVirtuals(*Class);
  for (const CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->isUserProvided()) {
      Whole.AddressTaken.insert(Constructor->getCanonicalDecl());
      Whole.function(*Constructor, Out.Runs);
      Whole.CallsUnseen |=
          !Constructor->isDefined() && !Constructor->isTemplateInstantiation();
    }
}

Reg Lowering::lowerConstruction(const CXXConstructExpr &E) {
  Site S{E, E.getConstructor(), {E.getArgs(), E.getNumArgs()}};
  S.Class = AST.getBaseElementType(E.getType());
  if (Whole.isScalar(S.Class))
    return makeHandle(S, S.Class);
  S.This = destination(E);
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
        access(S.This, *Assignment->getArg(0));
      put(S.This, From.getType(), reg(&From), Whole.node(&S.E));
    }
    return S.This;
  }
  if (!isLibrary(*S.Callee))
    return S.Callee->getBuiltinID() && !codeOf(*S.Callee) ? callUnknown(S)
                                                          : callUser(S);
  if (const auto *Call = dyn_cast<CallExpr>(&S.E))
    if (const auto Model = algorithmOf(*Call))
      return callAlgorithm(*Call, *Model);
  if (launchIndirectly(S))
    return UnknownReg;
  const std::optional<Reg> Result = callLibrary(S);
  return Result ? *Result : callUnknown(S);
}

Reg Lowering::invoke(const FunctionDecl &Callee, NodeId At,
                     SmallVector<Call::Argument> Arguments, bool Crosses) {
  Arguments.resize(std::max<size_t>(Arguments.size(),
                                    FirstPosition + Callee.getNumParams()));
  for (const auto [Position, Argument] : llvm::enumerate(Arguments))
    Argument.Parameter = Whole.parameter(Callee, Position);
  Whole.CallsUnseen |=
      !codeOf(Callee) && !isLibrary(Callee) && !Callee.isPureVirtual();
  Out.Calls.push_back(
      {Whole.function(Callee, Crosses ? Side::Device : Out.Runs),
       std::move(Arguments), Crosses});
  return emit({Op::Call, 0, 0, 0, unsigned(Out.Calls.size() - 1), At});
}

/// Whether a callee can write a pointer through \p Arg.
bool Lowering::mayChange(const Expr &Arg) {
  const QualType T = Arg.isGLValue() ? Arg.getType() : pointeeOf(Arg.getType());
  return !T.isNull() && !T.isConstQualified() &&
         (T->isVoidType() || T->isIncompleteType() || Whole.holdsFacts(T));
}

Reg Lowering::callUser(const Site &S) {
  const NodeId At = Whole.node(&S.E, S.Callee);
  const bool InMemory = !isa<CXXConstructExpr>(S.E) && S.E.isPRValue() &&
                        !Whole.isScalar(S.E.getType());
  const Reg Object = InMemory ? destination(S.E) : UnknownReg;
  const auto *Method = dyn_cast<CXXMethodDecl>(S.Callee);
  SmallVector<Call::Argument> Arguments{
      {S.This, At, 0, !Method || !Method->isConst()}, {Object}};
  for (const Expr *Arg : S.Args)
    Arguments.push_back({reg(Arg), Whole.node(Arg, S.Callee, S.E.getExprLoc()),
                         0, mayChange(*Arg)});
  const Reg Result = invoke(*S.Callee, At, std::move(Arguments));
  Out.Calls.back().IsVirtual = S.IsVirtual;
  return InMemory ? Object : Result;
}

Reg Lowering::callThroughPointer(const CallExpr &E) {
  const bool Crosses = isa<CUDAKernelCallExpr>(E) && Out.Runs == Side::Host;
  const auto *Pointer = dyn_cast_or_null<NamedDecl>(E.getCalleeDecl());
  const bool InMemory = E.isPRValue() && !Whole.isScalar(E.getType());
  const Reg Object = InMemory ? destination(E) : UnknownReg;
  Call Indirect{0, {{}, {Object}}, Crosses, reg(E.getCallee())};
  for (const Expr *Arg : E.arguments()) {
    const NodeId At = Whole.node(Arg, Pointer, E.getExprLoc());
    const bool Copied =
        Crosses && Arg->isPRValue() && !Whole.isScalar(Arg->getType());
    Indirect.Arguments.push_back(
        {Copied ? copyToDevice(reg(Arg), Arg->getType(), At) : reg(Arg), At});
  }
  Out.Calls.push_back(std::move(Indirect));
  const Reg Result = emit({Op::Call, 0, 0, 0, unsigned(Out.Calls.size() - 1),
                           Whole.node(&E, Pointer)});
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
          access(reg(Operand), *Operand->IgnoreParenImpCasts());
  }
  for (const Expr *Arg : S.Args) {
    const QualType T = Arg->getType();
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
    else if (Arg->isGLValue() || Whole.holdsFacts(T))
      escape(reg(Arg), mayChange(*Arg));
  }
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
      isa<CallExpr>(S.E) ? cast<CallExpr>(S.E).getDirectCallee() : S.Callee);
  escape(S.This, !Method || !Method->isConst());
  if (!S.Callee)
    emit({Op::Interfere});
  return isa<CXXConstructExpr>(S.E) ? S.This : unknown(S.E);
}

Reg Lowering::copyToDevice(Reg Object, QualType T, NodeId At) {
  const Reg Copy = emit({Op::Local, 0, 0, 0, 0, At, Space::Device});
  put(Copy, T, Object);
  return Copy;
}

void Lowering::launch(const Expr &E, const FunctionDecl &Kernel,
                      ArrayRef<std::pair<const Expr *, Reg>> Args) {
  SmallVector<Call::Argument> Arguments(FirstPosition);
  for (const auto [Arg, Param] : llvm::zip(Args, Kernel.parameters())) {
    const NodeId At = Whole.node(Arg.first, Param, E.getExprLoc());
    Arguments.push_back({Whole.isScalar(Param->getType())
                             ? Arg.second
                             : copyToDevice(Arg.second, Param->getType(), At),
                         At});
  }

  invoke(Kernel, Whole.node(&E, &Kernel), std::move(Arguments),
         Out.Runs == Side::Host);
}

/// The declaration that \p E names or takes the address of.
static const DeclRefExpr *nameIn(const Expr &E) {
  const Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare);
      Unary && Unary->getOpcode() == UO_AddrOf)
    Bare = Unary->getSubExpr()->IgnoreParens();
  return dyn_cast<DeclRefExpr>(Bare);
}

bool Lowering::launchIndirectly(const Site &S) {
  const std::string Name = plainName(*S.Callee);
  const bool Typed = Name == "cudaLaunchKernelEx" && S.Args.size() >= 2;
  if (!Typed && (S.Args.size() < 4 || (Name != "cudaLaunchKernel" &&
                                       Name != "cudaLaunchCooperativeKernel")))
    return false;
  const DeclRefExpr *Named = nameIn(*S.Args[Typed]);
  const auto *Kernel =
      Named ? dyn_cast<FunctionDecl>(Named->getDecl()) : nullptr;
  if (!Kernel)
    return false;
  SmallVector<std::pair<const Expr *, Reg>> Args;
  if (Typed) {
    for (const Expr *Arg : S.Args.drop_front(2))
      Args.emplace_back(Arg, valueOf(*Arg));
  } else {
    // The solver does not tell elements apart, so read the array's initialiser.
    const DeclRefExpr *Table = nameIn(*S.Args[3]);
    const auto *Array = Table ? dyn_cast<VarDecl>(Table->getDecl()) : nullptr;
    const auto *List =
        Array ? dyn_cast_or_null<InitListExpr>(Array->getInit()) : nullptr;
    if (!List)
      return false;
    for (const auto [Arg, Param] :
         llvm::zip(List->inits(), Kernel->parameters()))
      Args.emplace_back(nameIn(*Arg) ? nameIn(*Arg) : Arg,
                        Whole.isScalar(Param->getType()) ? load(reg(Arg))
                                                         : reg(Arg));
  }
  launch(S.E, *Kernel, Args);
  return true;
}

Reg Lowering::allocateNew(const CXXNewExpr &E) {
  const FunctionDecl *Allocator = E.getOperatorNew();
  if (!Allocator)
    return UnknownReg;
  if (Allocator->isReservedGlobalPlacementOperator())
    return reg(E.getPlacementArg(0));
  if (!isLibrary(*Allocator) && !Allocator->isImplicit())
    return invoke(*Allocator, Whole.node(&E, Allocator), {});
  return obtain({Role::Allocates, Space::Host}, Whole.node(&E));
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

} // namespace thrust_tidy::flow
