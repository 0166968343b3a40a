// The part of Lowering that decodes launches. Nothing else does.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy::lower {

/// What \p E names or takes the address of.
static const Expr &withoutAddress(const Expr &E) {
  const Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return *Unary->getSubExpr()->IgnoreParens();
  return *Bare;
}

static const FunctionDecl *kernelNamedBy(const Expr &E) {
  return dyn_cast_or_null<FunctionDecl>(declarationOf(withoutAddress(E)));
}

Reg Lowering::copyToDevice(Reg Object, QualType T, NodeId At) {
  const Reg Copied = define(Local{Space::Device, At});
  put(Copied, T, Object);
  return Copied;
}

void Lowering::lowerShape(const Expr &Grid, const Expr *Block, NodeId At,
                          Reg SharedBytes) {
  lowerShape(Grid.getType(), reg(&Grid), Block ? reg(Block) : UnknownReg, At,
             SharedBytes);
}

void Lowering::lowerShape(QualType Triple, Reg Grid, Reg Block, NodeId At,
                          Reg SharedBytes) {
  if (Triple.isNull() || !Triple->isRecordType())
    return;
  Shape Launch{{}, {}, At, SharedBytes};
  for (const FieldDecl *Axis : Triple->getAsRecordDecl()->fields()) {
    Launch.Blocks.push_back(
        load(member(Grid, Whole.field(*Axis)), Scalar::Number));
    Launch.Threads.push_back(
        Block ? load(member(Block, Whole.field(*Axis)), Scalar::Number)
              : UnknownReg);
  }
  emit(std::move(Launch));
}

/// The argument of type \p T whose address is at \p Index of \p Table.
Reg Lowering::unpackOne(Reg Table, unsigned Index, QualType T) {
  const Reg Address = elementField(Index)
                          ? load(member(Table, elementField(Index)))
                          : UnknownReg;
  const std::optional<Scalar> Holds = Whole.scalarOf(T);
  return Holds ? load(Address, *Holds) : Address;
}

/// The arguments whose addresses are in the array \p Table.
SmallVector<Lowering::Given> Lowering::unpack(const Expr &Table,
                                              const FunctionDecl *Kernel) {
  const Expr &Array = withoutAddress(Table);
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Array));
  const auto *List =
      Variable ? dyn_cast_or_null<InitListExpr>(Variable->getInit()) : nullptr;
  const unsigned Listed = List ? List->getNumInits() : 0;
  SmallVector<Given> Args;
  if (!Array.getType()->isArrayType())
    escape(reg(&Table), false);
  else
    for (const unsigned Index :
         llvm::seq(Kernel ? Kernel->getNumParams() : Listed)) {
      const Expr &Written =
          Index < Listed ? withoutAddress(*List->getInit(Index)) : Table;
      const QualType T =
          Kernel ? Kernel->getParamDecl(Index)->getType() : Written.getType();
      Args.emplace_back(&Written, unpackOne(reg(&Array), Index, T));
    }
  return Args;
}

void Lowering::launch(const Expr &E, const Expr &Kernel, ArrayRef<Given> Args,
                      Enqueue Queued, Reg Through) {
  const FunctionDecl *Named = kernelNamedBy(Kernel);
  const NamedDecl *Pointer = declarationOf(withoutAddress(Kernel));
  const bool Crosses = Out.Runs == Side::Host;
  SmallVector<Passed, 0> Arguments(FirstPosition);
  for (const auto [Index, Arg] : llvm::enumerate(Args)) {
    const ParmVarDecl *Param = Named && Index < Named->getNumParams()
                                   ? Named->getParamDecl(Index)
                                   : nullptr;
    const QualType T = Param ? Param->getType() : Arg.first->getType();
    const NodeId At =
        Whole.node(Arg.first, Param ? Param : Pointer, E.getExprLoc());
    if (Crosses && Whole.scalarOf(T) == Scalar::Pointer &&
        !T->isFunctionPointerType() && !isRuntimeObject(T))
      use(UseKind::Launched, Arg.second, Space::Unknown, node(E, Pointer),
          partOf(Index));
    Arguments.push_back(
        {Whole.isScalar(T) ? Arg.second : copyToDevice(Arg.second, T, At), At});
  }
  Queued.Node = node(E, Pointer);
  if (Crosses)
    emit(Queued);
  if (Named && !Through)
    invoke(*Named, node(E, Named), std::move(Arguments), Crosses);
  else
    define(Call{FirstFunction, std::move(Arguments), node(E, Pointer), Crosses,
                Through              ? Through
                : Kernel.isGLValue() ? valueOf(Kernel)
                                     : reg(&Kernel)});
  if (Crosses)
    emit(Submit{});
}

/// The name that the function has last put into the member \p Field of the
/// variable \p Params when it comes to \p Call, if \p Fits accepts it. Null if
/// that depends on the path, or if the variable also describes other nodes.
static const DeclRefExpr *
namedInNode(const VarDecl &Params, StringRef Field,
            llvm::function_ref<bool(const ValueDecl &)> Fits, const Expr &Call,
            const UserCode &Code) {
  const auto NameIn = [&](const Stmt *Root) {
    return cast_or_null<DeclRefExpr>(findIn(Root, [&](const Stmt &Each) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Each);
      return Name && Fits(*Name->getDecl());
    }));
  };
  const DeclRefExpr *Last = NameIn(Params.getInit());
  bool IsAfter = false;
  for (const Expr *Use : Code.uses(Params)) {
    IsAfter |= encloses(&Call, *Use, Code);
    const Stmt *User = consumer(*Use, Code);
    const FieldDecl *Reached = nullptr;
    while (const auto *Part = dyn_cast_or_null<MemberExpr>(User)) {
      Reached = dyn_cast<FieldDecl>(Part->getMemberDecl());
      if (Reached && Reached->getParent()->isUnion() &&
          Reached->getName() != "kernel")
        return nullptr;
      User = consumer(*Part, Code);
    }
    if (!IsAfter &&
        isa_and_nonnull<BinaryOperator, CXXOperatorCallExpr>(User) &&
        (!Reached || Reached->getName() == "kernel" ||
         Reached->getName() == Field))
      Last = encloses(Code.parent(*User), Call, Code) ? NameIn(User) : nullptr;
  }
  return Last;
}

/// The struct is read as the facts leave it. The source tells the types of the
/// arguments, and the array that has their addresses.
bool Lowering::addKernelNode(const Site &S) {
  const Expr &Described = *S.Args.back();
  const auto *Params =
      dyn_cast_or_null<VarDecl>(declarationOf(withoutAddress(Described)));
  if (!Params || !Params->hasLocalStorage() ||
      !Params->getType()->isRecordType())
    return false;
  const Expr *Kernel = namedInNode(
      *Params, "func",
      [](const ValueDecl &D) { return D.hasAttr<CUDAGlobalAttr>(); }, S.E,
      Whole.Code);
  const FunctionDecl *Named = Kernel ? kernelNamedBy(*Kernel) : nullptr;
  if (!Named || !elementField(Named->getNumParams()))
    return false;
  std::pair Node(reg(&Described), Params->getType());
  // A node of any type has its kernel in a union with no name.
  if (S.Name == "cudaGraphAddNode")
    for (const StringRef Name : {"", "kernel"})
      Node = memberNamed(Node.first, Node.second, Name);
  const auto Part = [&](StringRef Name) {
    return memberNamed(Node.first, Node.second, Name);
  };
  const auto [Grid, Triple] = Part("gridDim");
  lowerShape(Triple, Grid, Part("blockDim").first, node(S.E, Named),
             load(Part("sharedMemBytes").first, Scalar::Number));
  // Only the elements of an array that is named are told apart.
  const Expr *Array = namedInNode(
      *Params, "kernelParams",
      [](const ValueDecl &D) {
        return D.getType()->isArrayType() &&
               pointeeOf(D.getType())->isVoidPointerType();
      },
      S.E, Whole.Code);
  SmallVector<Given> Args;
  if (Array)
    Args = unpack(*Array, Named);
  else
    for (const auto [Index, Param] : llvm::enumerate(Named->parameters()))
      Args.emplace_back(&Described, unpackOne(load(Part("kernelParams").first),
                                              Index, Param->getType()));
  escape(load(Part("extra").first), true, node(S));
  escape(reg(S.Args[0]), true, node(S));
  launch(S.E, *Kernel, Args, {reg(S.Args[1]), NoNode, /*IsNode=*/true},
         load(Part("func").first));
  return true;
}

bool Lowering::lowerLaunch(const Site &S) {
  const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(&S.E);
  if (!Chevrons &&
      (!StringRef(S.Name).starts_with("cu") || !isLibrary(*S.Callee)))
    return false;
  const std::string Name = Chevrons ? "" : plainName(*S.Callee);
  const auto At = [&](const Expr &Kernel) {
    return node(S.E, declarationOf(withoutAddress(Kernel)));
  };
  SmallVector<Given> Args;
  if (Chevrons) {
    if (const CallExpr *Config = Chevrons->getConfig();
        Config && Config->getNumArgs() >= 3)
      lowerShape(*Config->getArg(0), Config->getArg(1),
                 At(*Chevrons->getCallee()),
                 Config->getArg(2)->isDefaultArgument()
                     ? reg(Config->getArg(2))
                     : define(Mention{reg(Config->getArg(2)),
                                      node(*Config->getArg(2))}));
    for (const Expr *Arg : S.Args)
      Args.emplace_back(Arg, reg(Arg));
    const CallExpr *Config = Chevrons->getConfig();
    launch(S.E, *Chevrons->getCallee(), Args,
           {!Config || Config->getNumArgs() < 4      ? UnknownReg
            : Config->getArg(3)->isDefaultArgument() ? NullReg
                                                     : reg(Config->getArg(3))});
  } else if (Name == "cudaLaunchKernelEx" && S.Args.size() >= 2) {
    for (const Expr *Arg : S.Args.drop_front(2))
      Args.emplace_back(Arg, valueOf(*Arg));
    launch(S.E, *S.Args[1], Args,
           {load(memberNamed(reg(S.Args[0]),
                             S.Args[0]->getType()->getPointeeType(), "stream")
                     .first)});
  } else if ((Name == "cudaLaunchKernel" ||
              Name == "cudaLaunchCooperativeKernel") &&
             S.Args.size() >= 4) {
    lowerShape(*S.Args[1], S.Args[2], At(*S.Args[0]),
               S.Args.size() > 4 ? reg(S.Args[4]) : UnknownReg);
    launch(S.E, *S.Args[0], unpack(*S.Args[3], kernelNamedBy(*S.Args[0])),
           {argumentOf(S, 5)});
  } else if ((Name == "cuLaunchKernel" ||
              Name == "cuLaunchCooperativeKernel") &&
             S.Args.size() >= 10) {
    Shape Launch{{}, {}, At(*S.Args[0]), reg(S.Args[7])};
    for (const unsigned Axis : {0, 1, 2}) {
      Launch.Blocks.push_back(reg(S.Args[1 + Axis]));
      Launch.Threads.push_back(reg(S.Args[4 + Axis]));
    }
    emit(std::move(Launch));
    // Its kernel is mostly in a module that has no source here.
    Args = unpack(*S.Args[9], nullptr);
    for (const auto &[Written, Value] : Args)
      if (isAddress(Written->getType()) &&
          !findIn(Function ? Function->getBody() : nullptr,
                  [](const Stmt &Each) {
                    return calleeName(Each) == "cudaGetFuncBySymbol";
                  }))
        use(UseKind::Access, Value, Space::Device, node(*Written, S.Callee));
    launch(S.E, *S.Args[0], Args, {reg(S.Args[8])});
  } else if ((Name == "cudaGraphAddKernelNode" || Name == "cudaGraphAddNode") &&
             S.Args.size() >= 5) {
    return addKernelNode(S);
  } else if (Name == "cudaGetFuncBySymbol" && S.Args.size() == 2) {
    store(reg(S.Args[0]), reg(S.Args[1]));
  } else {
    Out.RaisesSharedLimit |= StringRef(Name).ends_with("FuncSetAttribute");
    return false;
  }
  return true;
}

} // namespace thrust_tidy::lower
