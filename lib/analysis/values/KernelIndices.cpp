#include "lib/analysis/values/KernelIndices.h"
#include "lib/analysis/Sides.h"
#include "lib/analysis/values/Arithmetic.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Names.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p S reads \p Axis of a built-in variable; any axis if it is empty.
static bool readsBuiltin(const Stmt &S, StringRef Variable,
                         StringRef Axis = "") {
  const auto *Property = dyn_cast<MSPropertyRefExpr>(&S);
  return Property &&
         plainName(Property->getBaseExpr()->getType()) ==
             ("__cuda_builtin_" + Variable + "_t").str() &&
         (Axis.empty() || Property->getPropertyDecl()->getName() == Axis);
}

/// Adds \p F and the user's functions that it calls, at any depth.
static void addCallees(const FunctionDecl &F,
                       llvm::SmallPtrSetImpl<const FunctionDecl *> &All) {
  if (All.insert(&F).second)
    findIn(F.getBody(), [&](const Stmt &S) {
      if (const FunctionDecl *Callee = calleeOf(S);
          Callee && !isLibrary(*Callee))
        addCallees(*Callee, All);
      return false;
    });
}

static bool mayReadGridSize(const Stmt &S) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(S));
  const auto *Assembly = dyn_cast<AsmStmt>(&S);
  return readsBuiltin(S, "gridDim") || calleeName(S) == "this_grid" ||
         (Method && Method->getParent()->getName() == "grid_group") ||
         (Assembly && Assembly->getNumInputs() == 0);
}

bool mayAdaptToGrid(const FunctionDecl &Kernel) {
  llvm::SmallPtrSet<const FunctionDecl *, 8> Reached;
  addCallees(Kernel, Reached);
  bool UsesPlace = false;
  for (const FunctionDecl *F : Reached) {
    if (!F->hasBody() ? !F->isDefaulted()
                      : findIn(F->getBody(), mayReadGridSize) ||
                            (isConditional(*F) &&
                             !F->getASTContext().getLangOpts().CUDAIsDevice))
      return true;
    UsesPlace =
        UsesPlace || findIn(F->getBody(), [](const Stmt &S) {
          return readsBuiltin(S, "blockIdx") || calleeName(S) == "group_index";
        });
  }
  return !UsesPlace;
}

namespace {

class BoundsChecker {
public:
  BoundsChecker(const Frame &Launch, StringRef Axis, Value Count, Tracer &Trace)
      : Launch(Launch), Axis(Axis), Count(Count), Trace(Trace) {}

  bool run() {
    bool AnyGuarded = false;
    const Stmt *Unguarded =
        findIn(Launch.Callee->getBody(), [&](const Stmt &S) {
          if (!touchesMemory(S))
            return false;
          // The new threads may read what the old ones read.
          if (!variesWithBlock(&S))
            return !isRead(cast<Expr>(S)) && !isGuarded(S);
          AnyGuarded = true;
          return !isGuarded(S) || mayPickByBlock(&S);
        });
    return AnyGuarded && !Unguarded;
  }

private:
  bool touchesMemory(const Stmt &S) {
    const auto *Call = dyn_cast<CallExpr>(&S);
    const auto *Unary = dyn_cast<UnaryOperator>(&S);
    const auto *Member = dyn_cast<MemberExpr>(&S);
    if (!Call)
      return isa<ArraySubscriptExpr>(S) || (Member && Member->isArrow()) ||
             (Unary && Unary->getOpcode() == UO_Deref);
    return Call->getNumArgs() > 0 &&
           (!Trace.Code.initialised(Trace.Code.outermost(*Call)) ||
            llvm::any_of(Call->arguments(), [](const Expr *Argument) {
              return !Argument->getType()->isArithmeticType();
            }));
  }

  bool isRead(const Expr &E) {
    const Expr &Whole = Trace.Code.outermost(E);
    return isa<CallExpr>(E)
               ? llvm::all_of(argumentsOf(E),
                              [](const Expr *Argument) {
                                return Argument->isPRValue() &&
                                       Argument->getType()->isArithmeticType();
                              })
               : Whole.isPRValue();
  }

  /// Whether \p Root may pick one element for each block, as `blockIdx.x` and
  /// `i / 256` do. A test of the thread's own index does not bound that.
  bool mayPickByBlock(const Stmt *Root, unsigned Depth = 0) {
    if (!Root || llvm::is_contained(Bounded, Root))
      return false;
    if (const auto *E = dyn_cast<Expr>(Root);
        E && E->getType()->isIntegerType()) {
      const Value Source = Trace.source({E, &Launch});
      if (llvm::any_of(Bounded, [&](const Expr *Index) {
            return Trace.source({Index, &Launch}).E == Source.E;
          }))
        return false;
      if (Source.E != E && Source.In == &Launch && Depth < 8)
        return mayPickByBlock(Source.E, Depth + 1);
      const auto *Binary = Source.as<BinaryOperator>();
      if (Source.as<PseudoObjectExpr>() || Source.as<DeclRefExpr>() ||
          (Binary &&
           (Binary->getOpcode() == BO_Div || Binary->getOpcode() == BO_Shr)))
        return variesWithBlock(E);
    }
    return llvm::any_of(Root->children(), [&](const Stmt *Child) {
      return mayPickByBlock(Child, Depth);
    });
  }

  bool variesWithBlock(const Stmt *Root) {
    return findIn(Root, [&](const Stmt &S) {
      if (readsBuiltin(S, "blockIdx", Axis))
        return true;
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      if (!Name || !Varies.try_emplace(Name->getDecl(), false).second)
        return Name && Varies.lookup(Name->getDecl());
      const ValueDecl *D = Name->getDecl();
      const bool Result = isa<VarDecl>(D)
                              ? variesWithBlock(cast<VarDecl>(D)->getInit()) ||
                                    llvm::any_of(Trace.Changes.of(*D),
                                                 [&](const Write &W) {
                                                   return variesWithBlock(W.At);
                                                 })
                              : !isLibrary(*D) && variesWithBlock(D->getBody());
      return Varies[D] = Result;
    });
  }

  /// Whether the index is below the count when \p Condition is \p Truth.
  bool bounds(const Expr *Condition, bool Truth) {
    const Value Test = Trace.source({Condition, &Launch});
    if (const auto *Not = Test.as<UnaryOperator>())
      return Not->getOpcode() == UO_LNot && bounds(Not->getSubExpr(), !Truth);
    const auto *Binary = Test.as<BinaryOperator>();
    if (!Binary)
      return false;
    const Expr *Index = Binary->getLHS();
    const Expr *Limit = Binary->getRHS();
    BinaryOperatorKind Kind = Binary->getOpcode();
    if (Kind == (Truth ? BO_LAnd : BO_LOr))
      return bounds(Index, Truth) || bounds(Limit, Truth);
    if (!Binary->isRelationalOp())
      return false;
    if (!Truth)
      Kind = BinaryOperator::negateComparisonOp(Kind);
    if (Kind == BO_GT || Kind == BO_GE)
      std::swap(Index, Limit);
    const std::optional<int64_t> Excess =
        total({{Test.with(Limit), false}, {Count, true}}, Trace);
    if (!variesWithBlock(Index) || !Excess ||
        *Excess > (Kind == BO_LT || Kind == BO_GT ? 0 : -1))
      return false;
    Bounded.push_back(Index);
    return true;
  }

  bool isGuarded(const Stmt &Access) {
    const Stmt *Inner = &Access;
    for (const Stmt *Outer; (Outer = Trace.Code.parent(*Inner));
         Inner = Outer) {
      if (const auto *If = dyn_cast<IfStmt>(Outer))
        if (Inner != If->getCond() &&
            bounds(If->getCond(), Inner == If->getThen()))
          return true;
      if (const auto *And = dyn_cast<BinaryOperator>(Outer))
        if (And->getOpcode() == BO_LAnd && Inner == And->getRHS() &&
            bounds(And->getLHS(), true))
          return true;
      if (!isa<CompoundStmt>(Outer))
        continue;
      for (const Stmt *Earlier : Outer->children()) {
        if (Earlier == Inner)
          break;
        const auto *If = dyn_cast<IfStmt>(Earlier);
        if (If && jumpsAway(If->getThen()) && bounds(If->getCond(), false))
          return true;
      }
    }
    return false;
  }

  const Frame &Launch;
  StringRef Axis;
  Value Count;
  Tracer &Trace;
  llvm::DenseMap<const Decl *, bool> Varies;
  /// The indices that a test compares with the count.
  SmallVector<const Expr *> Bounded;
};

} // namespace

bool checksBounds(const Frame &Launch, StringRef Axis, Value Count,
                  Tracer &Trace) {
  // The threads that the test turns away would be missed by their block.
  llvm::SmallPtrSet<const FunctionDecl *, 8> Reached;
  addCallees(*Launch.Callee, Reached);
  for (const FunctionDecl *F : Reached)
    if (findIn(F->getBody(),
               [](const Stmt &S) { return calleeName(S).contains("sync"); }))
      return false;
  return BoundsChecker(Launch, Axis, Count, Trace).run();
}

} // namespace thrust_tidy
