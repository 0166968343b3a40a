// The part of Lowering that says what holds on each branch.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Names.h"

using namespace clang;

namespace thrust_tidy::flow {

static bool leavesProgram(const CFGBlock *B) {
  if (!B || B->hasNoReturnElement())
    return true;
  return llvm::any_of(*B, [](const CFGElement &Element) {
    const auto Statement = Element.getAs<CFGStmt>();
    return Statement && isa<CXXThrowExpr>(Statement->getStmt());
  });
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

static std::optional<unsigned> constantOf(const Expr &E, ASTContext &AST) {
  if (E.isValueDependent())
    return std::nullopt;
  if (E.IgnoreParenImpCasts()->isNullPointerConstant(
          AST, Expr::NPC_ValueDependentIsNotNull))
    return 0;
  Expr::EvalResult Result;
  return E.EvaluateAsInt(Result, AST)
             ? std::optional<unsigned>(
                   Result.Val.getInt().extOrTrunc(32).getZExtValue())
             : std::nullopt;
}

/// Whether \p Loop counts from a constant to the next.
static bool runsOnce(const Stmt *Loop, ASTContext &AST) {
  const auto *For = dyn_cast_or_null<ForStmt>(Loop);
  if (!For)
    return false;
  const auto *Init = dyn_cast_or_null<DeclStmt>(For->getInit());
  const auto *Bound = dyn_cast_or_null<BinaryOperator>(For->getCond());
  const auto *Step = dyn_cast_or_null<UnaryOperator>(For->getInc());
  if (!Init || !Bound || !Step || !Step->isIncrementOp())
    return false;
  const auto *Counter = dyn_cast<VarDecl>(*Init->decl_begin());
  if (!Counter || !Counter->getInit() ||
      Bound->getLHS()->getReferencedDeclOfCallee() != Counter ||
      Step->getSubExpr()->getReferencedDeclOfCallee() != Counter)
    return false;
  const auto First = constantOf(*Counter->getInit(), AST);
  const auto Limit = constantOf(*Bound->getRHS(), AST);
  return First &&
         (Bound->getOpcode() == BO_LE ? Limit == First : Limit == *First + 1);
}

std::optional<Test> Lowering::compare(const Expr &Subject, bool Equal,
                                      unsigned Constant) {
  const Expr *E = Subject.IgnoreParens();
  while (isa<ImplicitCastExpr>(E) &&
         cast<CastExpr>(E)->getCastKind() != CK_LValueToRValue)
    E = cast<CastExpr>(E)->getSubExpr()->IgnoreParens();
  const QualType T = E->getType();
  if (E->isGLValue() || isa<BinaryOperator>(E))
    return std::nullopt;
  if (isAddress(T) && Constant == 0)
    return Test{reg(E), true, Equal, 0};
  // A library's status or predicate does not choose a side.
  const auto *Call = dyn_cast<CallExpr>(E);
  const TagDecl *Enum = T->getAsTagDecl();
  if (!isFlag(T) || (Enum && isLibrary(*Enum)) ||
      (Call && Call->getCalleeDecl() && isLibrary(*Call->getCalleeDecl())))
    return std::nullopt;
  return Test{reg(E), false, Equal, Constant};
}

std::optional<Test> Lowering::testOf(const Expr &Condition, bool Holds) {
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
                            Block::Edge &Edge) {
  const auto &Switch = cast<SwitchStmt>(*From.getTerminatorStmt());
  // The last successor is the default, written or not.
  const bool IsDefault = &To == *From.succ_rbegin();
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case || Case->getRHS() || (!IsDefault && Case != To.getLabel()))
      continue;
    if (const auto Constant = constantOf(*Case->getLHS(), AST))
      if (const auto Holds = compare(*Switch.getCond(), !IsDefault, *Constant))
        Edge.Tests.push_back(*Holds);
  }
}

void Lowering::lowerEdges(
    const CFGBlock &From,
    const llvm::DenseMap<const CFGBlock *, unsigned> &To) {
  if (leavesProgram(&From))
    return;
  Block &Here = Out.Blocks.back();
  if (runsOnce(From.getLoopTarget(), AST))
    if (const CFGBlock *After = *(*From.succ_begin())->succ_rbegin())
      return Here.Edges.push_back({To.lookup(After)});
  const Stmt *Terminator =
      From.getTerminator().isStmtBranch() ? From.getTerminatorStmt() : nullptr;
  const bool Chooses = isa_and_nonnull<IfStmt, AbstractConditionalOperator,
                                       BinaryOperator, SwitchStmt>(Terminator);
  const bool Tests =
      Chooses || isa_and_nonnull<WhileStmt, DoStmt, ForStmt>(Terminator);
  Here.Selects = Chooses && Out.Runs == Side::Host &&
                 llvm::count_if(From.succs(), std::not_fn(leavesProgram)) > 1;
  for (const auto [Choice, Next] : llvm::enumerate(From.succs())) {
    // Destroying a temporary that was not made does nothing.
    if (!Next || (Choice > 0 && From.getTerminator().isTemporaryDtorsBranch()))
      continue;
    Block::Edge &Edge = Here.Edges.emplace_back(Block::Edge{To.lookup(Next)});
    if (isa_and_nonnull<SwitchStmt>(Terminator))
      addCaseTests(From, *Next, Edge);
    else if (const Expr *Condition = Tests ? From.getLastCondition() : nullptr)
      if (const auto Holds = testOf(*Condition, Choice == 0))
        Edge.Tests.push_back(*Holds);
    Here.ReadsState = Here.Selects && Edge.Tests.empty() &&
                      readsState(From.getLastCondition());
  }
}

} // namespace thrust_tidy::flow
