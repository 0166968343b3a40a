// The part of Lowering that decodes launches. Nothing else does.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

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
  const RecordDecl *Triple = Grid.getType()->getAsRecordDecl();
  if (!Triple)
    return;
  Shape Launch{{}, {}, At, SharedBytes};
  for (const FieldDecl *Axis : Triple->fields()) {
    Launch.Blocks.push_back(
        load(member(reg(&Grid), Whole.field(*Axis)), Scalar::Number));
    Launch.Threads.push_back(
        Block ? load(member(reg(Block), Whole.field(*Axis)), Scalar::Number)
              : UnknownReg);
  }
  emit(std::move(Launch));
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
      const Reg Address = elementField(Index)
                              ? load(member(reg(&Array), elementField(Index)))
                              : UnknownReg;
      const std::optional<Scalar> Holds = Whole.scalarOf(T);
      Args.emplace_back(&Written, Holds ? load(Address, *Holds) : Address);
    }
  return Args;
}

void Lowering::launch(const Expr &E, const Expr &Kernel, ArrayRef<Given> Args,
                      Reg Stream) {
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
  if (Crosses)
    emit(Enqueue{Stream, Named ? node(E, Named) : node(E, Pointer)});
  if (Named)
    invoke(*Named, node(E, Named), std::move(Arguments), Crosses);
  else
    define(Call{FirstFunction, std::move(Arguments), node(E, Pointer), Crosses,
                Kernel.isGLValue() ? valueOf(Kernel) : reg(&Kernel)});
  if (Crosses)
    emit(Submit{});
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
           !Config || Config->getNumArgs() < 4      ? UnknownReg
           : Config->getArg(3)->isDefaultArgument() ? NullReg
                                                    : reg(Config->getArg(3)));
  } else if (Name == "cudaLaunchKernelEx" && S.Args.size() >= 2) {
    for (const Expr *Arg : S.Args.drop_front(2))
      Args.emplace_back(Arg, valueOf(*Arg));
    launch(S.E, *S.Args[1], Args,
           load(memberNamed(reg(S.Args[0]),
                            S.Args[0]->getType()->getPointeeType(), "stream")
                    .first));
  } else if ((Name == "cudaLaunchKernel" ||
              Name == "cudaLaunchCooperativeKernel") &&
             S.Args.size() >= 4) {
    lowerShape(*S.Args[1], S.Args[2], At(*S.Args[0]),
               S.Args.size() > 4 ? reg(S.Args[4]) : UnknownReg);
    launch(S.E, *S.Args[0], unpack(*S.Args[3], kernelNamedBy(*S.Args[0])),
           argumentOf(S, 5));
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
    launch(S.E, *S.Args[0], Args, reg(S.Args[8]));
  } else if (Name == "cudaGetFuncBySymbol" && S.Args.size() == 2) {
    store(reg(S.Args[0]), reg(S.Args[1]));
  } else {
    Out.RaisesSharedLimit |= StringRef(Name).ends_with("FuncSetAttribute");
    return false;
  }
  return true;
}

} // namespace thrust_tidy::lower
