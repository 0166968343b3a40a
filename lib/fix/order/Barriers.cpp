#include "lib/fix/order/Barriers.h"
#include "lib/fix/order/Gap.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p Test is the same in all threads of a block.
static bool isUniform(const Expr *Test, Values &Known) {
  if (!Test)
    return false;
  const ir::TermId Id = Known.value(*Test);
  // Each thread may pass a helper something else.
  const bool IsInKernel = Known.Code.function(*Test)->hasAttr<CUDAGlobalAttr>();
  return Id && !Known.Terms.mentions(Id, [&](const ir::Term &T) {
    return (!IsInKernel &&
            (T.Is == ir::Term::Parameter || T.Is == ir::Term::Input)) ||
           (T.Is == ir::Term::Coordinate &&
            ir::Dimension(T.Id) == ir::Dimension::ThreadIndex) ||
           T.Is == ir::Term::Opaque || T.Is == ir::Term::Instance ||
           (T.Is == ir::Term::Merged && !T.Node);
  });
}

/// Whether \p Test is `threadIdx.x < N` for some whole warps.
static bool choosesWarps(const Expr &Test, Values &Known) {
  ir::TermTable &Terms = Known.Terms;
  const ir::Term T = Terms[Terms.source(Known.value(Test))];
  const ir::Term Index = Terms[Terms.source(T.first())];
  return T.is(ir::Operator::Less) &&
         Terms.value(T.second()).value_or(1) % 32 == 0 &&
         Index.Is == ir::Term::Coordinate &&
         ir::Dimension(Index.Id) == ir::Dimension::ThreadIndex &&
         Index.Value == 0;
}

static bool hasUniformTurns(const ForStmt &Loop, Values &Known) {
  const auto *Step = dyn_cast_or_null<BinaryOperator>(Loop.getInc());
  return isUniform(Loop.getCond(), Known) && Loop.getInc() &&
         (!Step || isUniform(Step->getRHS(), Known)) &&
         !findIn(Loop.getBody(), [&](const Stmt &Each) {
           // The body may only read what the test names.
           const auto *Name = dyn_cast<DeclRefExpr>(&Each);
           const auto *Read = Name ? dyn_cast_or_null<ImplicitCastExpr>(
                                         Known.Code.parent(*Name))
                                   : nullptr;
           return isa<BreakStmt, ContinueStmt, GotoStmt>(Each) ||
                  (Name && Name->getType()->isIntegerType() && !Read &&
                   !isa<ParenExpr>(Known.Code.parent(*Name)) &&
                   Name->isGLValue() &&
                   findIn(Loop.getCond(), [&](const Stmt &Part) {
                     return isa<DeclRefExpr>(Part) &&
                            cast<DeclRefExpr>(Part).getDecl() ==
                                Name->getDecl();
                   }));
         });
}

/// Whether all threads of a block that have not exited come to \p S, and
/// equally often. With \p IsOfWarp, those of a warp.
static bool isReachedByAll(const Stmt &S, bool IsOfWarp, EditContext &Context,
                           unsigned Depth = 0) {
  const UserCode &Code = Context.code();
  Values &Known = Context.values();
  for (const Stmt *Outer = Code.parent(S); Outer; Outer = Code.parent(*Outer))
    if (const auto *If = dyn_cast<IfStmt>(Outer)) {
      if (!isUniform(If->getCond(), Known) &&
          !(IsOfWarp && choosesWarps(*If->getCond(), Known)))
        return false;
    } else if (const auto *For = dyn_cast<ForStmt>(Outer)) {
      if (!hasUniformTurns(*For, Known))
        return false;
    } else if (!isa<CompoundStmt, AttributedStmt, DeclStmt, Expr>(Outer) ||
               isa<ConditionalOperator>(Outer) ||
               (isa<BinaryOperator>(Outer) &&
                cast<BinaryOperator>(Outer)->isLogicalOp())) {
      return false;
    }
  const FunctionDecl *Home = Code.function(S);
  if (!Home || Home->hasAttr<CUDAGlobalAttr>())
    return Home != nullptr;
  constexpr unsigned MaxDepth = 4;
  const std::vector<const Expr *> Calls = callsOf(*Home, Code);
  return Depth < MaxDepth && !Home->hasAttr<CUDAHostAttr>() && !Calls.empty() &&
         !findIn(
             Home->getBody(),
             [&](const Stmt &Each) {
               return isa<ReturnStmt>(Each) &&
                      &Each != cast<CompoundStmt>(Home->getBody())->body_back();
             }) &&
         llvm::all_of(
             Calls,
             [&](const Expr *Call) {
               return isReachedByAll(*Call, IsOfWarp, Context, Depth + 1);
             });
}

/// The statement `x += y` or `++x` of which \p Target is the `x`, if
/// `atomicAdd` can do the same.
static const Expr *plainSum(const Expr &Target, EditContext &Context) {
  const ASTContext &AST = Context.AST;
  const QualType T = Target.getType();
  const Stmt *Sum = consumer(Target, Context.code());
  const auto *Adds = dyn_cast_or_null<CompoundAssignOperator>(Sum);
  const auto *Counts = dyn_cast_or_null<UnaryOperator>(Sum);
  if (!(Adds && Adds->getOpcode() == BO_AddAssign &&
        AST.hasSameType(Adds->getComputationResultType(), T)) &&
      !(Counts && Counts->isIncrementOp()))
    return nullptr;
  // An index that each thread computes for itself is meant to be its own.
  Values &Known = Context.values();
  if (Known.Terms.mentions(Known.term(Known.contextOf(Target), Target),
                           [](const ir::Term &Part) {
                             return Part.Is == ir::Term::Merged ||
                                    (Part.Is == ir::Term::Coordinate &&
                                     ir::Dimension(Part.Id) ==
                                         ir::Dimension::ThreadIndex);
                           }))
    return nullptr;
  // Nothing may use the result, which would be the old value.
  const Stmt *Outer = Context.code().parent(*Sum);
  if (!isa_and_nonnull<CompoundStmt, IfStmt, ForStmt>(Outer))
    return nullptr;
  return llvm::any_of(
             ArrayRef<CanQualType>{AST.IntTy, AST.UnsignedIntTy,
                                   AST.UnsignedLongLongTy, AST.FloatTy,
                                   AST.DoubleTy},
             [&](CanQualType Each) { return AST.hasSameType(T, Each); })
             ? cast<Expr>(Sum)
             : nullptr;
}

Repair repairRace(EditContext &Context, const rules::Race &Found) {
  if (Found.Second.With.Culprit)
    return {"launch one block, which the kernel is written for"};
  EditBuilder Edits(Context);
  const Expr *Target = Context.values().exprAt(Found.Second.Node);
  if (const Expr *Sum = Target && Found.First.Node == Found.Second.Node
                            ? plainSum(*Target, Context)
                            : nullptr) {
    // The index may be what is wrong.
    Edits.markUnsafe();
    const auto *Pointer = dyn_cast<UnaryOperator>(Target->IgnoreParens());
    const auto *Adds = dyn_cast<BinaryOperator>(Sum);
    Edits.replace(Sum->getSourceRange(),
                  "atomicAdd(" +
                      (Pointer && Pointer->getOpcode() == UO_Deref
                           ? Edits.text(*Pointer->getSubExpr())
                           : "&" + Edits.text(*Target)) +
                      ", " + (Adds ? Edits.text(*Adds->getRHS()) : "1") + ")");
    return Edits.finish("add with 'atomicAdd'");
  }
  if (!Found.IsShared ||
      (Found.First.Mode == ir::AccessMode::Write &&
       Found.Second.Mode == ir::AccessMode::Write && Found.Loop == ir::NoNode))
    return {
        Found.IsShared
            ? "give each value a cell of its own, or order the two with a "
              "barrier"
            : "give each thread cells of its own, use an atomic, or split the "
              "kernel in two"};
  SmallVector<Gap> Places{
      gapBetween(Found.First.Step, Found.Second.Step, Found.Loop, Context)};
  if (Found.AlsoAcross)
    Places.push_back(gapBetween(Found.Second.Step, Found.First.Step,
                                Found.AlsoAcross, Context));
  const auto AreReached = [&](bool IsOfWarp) {
    return llvm::all_of(Places, [&](const Gap &Each) {
      return Each.Beside && isReachedByAll(*Each.Beside, IsOfWarp, Context);
    });
  };
  const bool IsOfBlock = AreReached(/*IsOfWarp=*/false);
  const bool BothWrite = Found.First.Mode != ir::AccessMode::Read &&
                         Found.Second.Mode != ir::AccessMode::Read;
  if ((BothWrite && Found.First.Step == Found.Second.Step) ||
      (!IsOfBlock && !(Found.IsInWarp && AreReached(/*IsOfWarp=*/true))))
    return {
        "put a barrier between the two, at a place that all threads come to"};
  // Other callers may be in other files, and a block's rows may be shorter than
  // a warp.
  if (!IsOfBlock ||
      !Context.code().function(*Places[0].Beside)->hasAttr<CUDAGlobalAttr>())
    Edits.markUnsafe();
  const std::string Barrier = IsOfBlock ? "__syncthreads()" : "__syncwarp()";
  for (const Gap &Each : Places)
    fill(Each, Barrier + ";", Edits);
  return Edits.finish("put '" + Barrier + "' between the two");
}

} // namespace thrust_tidy
