// The part of Lowering that says what holds on each branch.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy::lower {

static bool isHandler(const CFGBlock *B) {
  return B && isa_and_nonnull<CXXTryStmt>(B->getTerminatorStmt());
}

static bool throws(const CFGBlock &B) {
  return llvm::any_of(B, [](const CFGElement &Element) {
    const auto Statement = Element.getAs<CFGStmt>();
    return Statement && isa<CXXThrowExpr>(Statement->getStmt());
  });
}

static bool leavesProgram(const CFGBlock *B) {
  return !B || B->hasNoReturnElement() ||
         (throws(*B) && llvm::none_of(B->succs(), isHandler));
}

/// Whether \p B ends in a statement of the function's outermost braces.
static bool endsUnconditionally(const CFGBlock &B, const ParentMap &Parents) {
  const auto Last = B.empty() ? std::nullopt : B.back().getAs<CFGStmt>();
  const Stmt *Around = Last ? Parents.getParent(Last->getStmt()) : nullptr;
  return isa_and_nonnull<CompoundStmt>(Around) && !Parents.getParent(Around);
}

/// Whether the last element of \p B calls a C function, which does not throw.
static bool endsInCFunction(const CFGBlock &B) {
  const auto Last = B.empty() ? std::nullopt : B.back().getAs<CFGStmt>();
  const FunctionDecl *Callee = Last ? calleeOf(*Last->getStmt()) : nullptr;
  return Callee && Callee->isExternC();
}

/// Whether \p S depends on more than the locals of its function.
static bool readsState(const Stmt *S) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return S &&
         (isa<MemberExpr>(S) ||
          (Variable && Variable->hasGlobalStorage() && !Name->isNonOdrUse()) ||
          llvm::any_of(S->children(), readsState));
}

static std::optional<int64_t> constantOf(const Expr &E, ASTContext &AST) {
  if (E.isValueDependent())
    return std::nullopt;
  if (E.IgnoreParenImpCasts()->isNullPointerConstant(
          AST, Expr::NPC_ValueDependentIsNotNull))
    return 0;
  Expr::EvalResult Result;
  return E.EvaluateAsInt(Result, AST) ? Result.Val.getInt().tryExtValue()
                                      : std::nullopt;
}

std::optional<Assume> Lowering::compare(const Expr &Subject, bool Equal,
                                        int64_t Value) {
  const Expr *E = Subject.IgnoreParens();
  while (isa<ImplicitCastExpr>(E) &&
         cast<CastExpr>(E)->getCastKind() != CK_LValueToRValue)
    E = cast<CastExpr>(E)->getSubExpr()->IgnoreParens();
  const QualType T = E->getType();
  if (E->isGLValue() || isa<BinaryOperator>(E))
    return std::nullopt;
  if (isAddress(T) && Value == 0)
    return Assume{reg(E), Scalar::Pointer, Equal, 0};
  // A library's status or predicate does not choose a side.
  const auto *Call = dyn_cast<CallExpr>(E);
  const TagDecl *Enum = T->getAsTagDecl();
  if (!isFlag(T) || (Enum && isLibrary(*Enum)) ||
      (Call && Call->getCalleeDecl() && isLibrary(*Call->getCalleeDecl())))
    return std::nullopt;
  return Assume{reg(E), Scalar::Flag, Equal, Value};
}

std::optional<Assume> Lowering::testOf(const Expr &Condition, bool Holds) {
  const Expr *E = Condition.IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(E);
      Not && Not->getOpcode() == UO_LNot)
    return testOf(*Not->getSubExpr(), !Holds);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary || !Binary->isEqualityOp())
    return compare(Condition, !Holds, 0);
  const bool Equal = Holds == (Binary->getOpcode() == BO_EQ);
  if (const auto Constant = constantOf(*Binary->getRHS(), AST))
    return compare(*Binary->getLHS(), Equal, *Constant);
  if (const auto Constant = constantOf(*Binary->getLHS(), AST))
    return compare(*Binary->getRHS(), Equal, *Constant);
  return std::nullopt;
}

void Lowering::addCaseTests(const CFGBlock &From, const CFGBlock &To,
                            Edge &Way) {
  const auto &Switch = cast<SwitchStmt>(*From.getTerminatorStmt());
  // The last successor is the default, written or not.
  const bool IsDefault = &To == *From.succ_rbegin();
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case || Case->getRHS() || (!IsDefault && Case != To.getLabel()))
      continue;
    const std::optional<int64_t> Value = constantOf(*Case->getLHS(), AST);
    if (!Value)
      continue;
    if (const auto Holds = compare(*Switch.getCond(), !IsDefault, *Value))
      Way.Assumed.push_back(*Holds);
    Way.Assumed.push_back(
        {reg(Switch.getCond()), Scalar::Number, !IsDefault, *Value});
  }
}

void Lowering::lowerEdges(
    const CFGBlock &From,
    const llvm::DenseMap<const CFGBlock *, unsigned> &To) {
  // To end main with `exit` is to return from it, and no way out after an
  // error.
  if (Out.IsMain && From.hasNoReturnElement() &&
      endsUnconditionally(From, *Parents))
    Out.Blocks.back().Edges.push_back(
        {To.lookup(&From.getParent()->getExit())});
  if (leavesProgram(&From))
    return;
  const Stmt *Terminator =
      From.getTerminator().isStmtBranch() ? From.getTerminatorStmt() : nullptr;
  const bool Chooses = isa_and_nonnull<IfStmt, AbstractConditionalOperator,
                                       BinaryOperator, SwitchStmt>(Terminator);
  const Expr *Condition =
      Chooses || isa_and_nonnull<WhileStmt, DoStmt, CXXForRangeStmt, ForStmt>(
                     Terminator)
          ? From.getLastCondition()
          : nullptr;
  Block &Here = Out.Blocks.back();
  Here.Selects = Chooses && Out.Runs == Side::Host &&
                 llvm::count_if(From.succs(), std::not_fn(leavesProgram)) > 1;
  bool TestsFlag = false;
  for (const auto [Choice, Next] : llvm::enumerate(From.succs())) {
    const bool Unwinds = Choice > 0 && !From.getTerminator().isValid();
    // Destroying a temporary that was not made does nothing.
    if (!Next ||
        (Choice > 0 && From.getTerminator().isTemporaryDtorsBranch()) ||
        (Unwinds && (!isHandler(Next) || endsInCFunction(From))) ||
        (isHandler(&From) && Next == &From.getParent()->getExit()))
      continue;
    Edge &Way = Here.Edges.emplace_back(Edge{To.lookup(Next), {}, Unwinds});
    if (From.getLoopTarget() && Way.To < Out.Blocks.size())
      Out.Blocks[Way.To].Loop = node(*From.getLoopTarget());
    if (isa_and_nonnull<SwitchStmt>(Terminator)) {
      addCaseTests(From, *Next, Way);
    } else if (Condition) {
      if (const auto Holds = testOf(*Condition, Choice == 0))
        Way.Assumed.push_back(*Holds);
      Way.Assumed.push_back({reg(Condition), Scalar::Number, Choice != 0, 0});
    }
    TestsFlag |= llvm::any_of(Way.Assumed, [](const Assume &Each) {
      return Each.Holds != Scalar::Number;
    });
  }
  Here.ReadsState =
      Here.Selects && !TestsFlag && readsState(From.getLastCondition());
}

} // namespace thrust_tidy::lower
