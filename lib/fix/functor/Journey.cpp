#include "lib/fix/functor/Journey.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class Tracer {
public:
  Tracer(EditContext &Context, const FunctorFault &Fault)
      : Code(Context.code()), Fault(Fault) {}

  void trace(const Expr &E, const Expr *Handover);
  void traceVariable(const VarDecl &Variable);

  Journey Trip;

private:
  bool isFunctor(QualType T) const {
    const CXXRecordDecl *Class =
        T.isNull() ? nullptr : T.getNonReferenceType()->getAsCXXRecordDecl();
    return Class && Class->getLocation() == Fault.Functor->getLocation();
  }
  bool carries(QualType T) const {
    return isFunctor(T) || llvm::any_of(partsOf(T.getNonReferenceType()),
                                        [&](QualType P) { return carries(P); });
  }
  void stray(const Expr &E) { Trip.Stray = Trip.Stray ? Trip.Stray : &E; }
  void traceMember(const MemberExpr &Member);
  bool runsIn(const Expr &Call, const Expr &Argument);

  const UserCode &Code;
  const FunctorFault &Fault;
  llvm::DenseSet<const VarDecl *> Seen;
};

} // namespace

void Tracer::traceVariable(const VarDecl &Variable) {
  if (!Seen.insert(&Variable).second)
    return;
  for (const Expr *Use : Code.uses(Variable))
    if (Code.function(*Use) == Variable.getDeclContext())
      trace(*Use, nullptr);
    else
      stray(*Use);
}

void Tracer::traceMember(const MemberExpr &Member) {
  const ValueDecl *Used = Member.getMemberDecl();
  if (isa<FieldDecl>(Used) &&
      llvm::none_of(Fault.Members, [&](const FunctorFault::Member &M) {
        return M.Field->getLocation() == Used->getLocation();
      }))
    return;
  const Expr &Target = Code.outermost(Member);
  const Stmt *Parent = Code.parent(Target);
  const auto *Plain = dyn_cast_or_null<BinaryOperator>(Parent);
  const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(Parent);
  if ((Plain && Plain->getOpcode() == BO_Assign &&
       Plain->getLHS() == &Target) ||
      (Operator && Operator->getOperator() == OO_Equal &&
       Operator->getArg(0) == &Target))
    Trip.Assignments.push_back(cast<Expr>(Parent));
  else
    stray(Member);
}

/// Whether \p Call does nothing with \p Argument but run it on the GPU.
bool Tracer::runsIn(const Expr &Call, const Expr &Argument) {
  const bool Known = llvm::any_of(Fault.Runs, [&](const Expr *Run) {
    return Run->getSourceRange() == Call.getSourceRange();
  });
  Trip.Faulty |= Known;
  const auto *Resolved = dyn_cast<CallExpr>(&Call);
  if (!Resolved || isa<CUDAKernelCallExpr>(Call))
    return Known || Resolved;
  if (const std::optional<AlgorithmCall> Algorithm = algorithmOf(*Resolved))
    return Algorithm->runsOnGpu();
  const FunctionDecl *Callee = Resolved->getDirectCallee();
  const FunctionDecl *Wrapper =
      Callee && !isLibrary(*Callee) ? Callee->getDefinition() : nullptr;
  if (!Wrapper || !Wrapper->getBody() || isa<CXXOperatorCallExpr>(Call))
    return Known;
  const size_t Index =
      llvm::find(Resolved->arguments(), &Argument) - Resolved->arg_begin();
  if (Index >= Wrapper->getNumParams())
    return false;
  const Journey Outer = std::exchange(Trip, {});
  traceVariable(*Wrapper->getParamDecl(Index));
  const Journey Inner = std::exchange(Trip, Outer);
  Trip.Faulty |= Inner.Faulty;
  return !Inner.Stray && Inner.Assignments.empty();
}

void Tracer::trace(const Expr &E, const Expr *Handover) {
  const Expr &Outer = Code.outermost(E);
  if (const ValueDecl *Holder = Code.initialised(Outer)) {
    const auto *Variable = dyn_cast<VarDecl>(Holder);
    if (!Variable || !Variable->hasLocalStorage())
      return stray(E);
    Trip.Stored |= Handover != nullptr;
    return traceVariable(*Variable);
  }
  const auto *Parent = dyn_cast_or_null<Expr>(Code.parent(Outer));
  if (!Parent)
    return stray(E);
  if (const auto *Member = dyn_cast<MemberExpr>(Parent))
    return traceMember(*Member);
  if (isFunctor(Parent->getType()) &&
      isa<CXXConstructExpr, ExplicitCastExpr>(Parent))
    return trace(*Parent, Handover);
  if (!Handover && isFunctor(E.getType()))
    Handover = &asWritten(E);
  const auto *Call = dyn_cast<CallExpr>(Parent);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const bool Packs = Call ? Callee && isLibrary(*Callee) && !algorithmOf(*Call)
                          : isa<CXXConstructExpr, ExplicitCastExpr>(Parent);
  if (Packs && carries(Parent->getType()))
    return trace(*Parent, Handover);
  if (!runsIn(*Parent, Outer))
    return stray(E);
  if (!llvm::is_contained(Trip.Runs, Parent))
    Trip.Runs.push_back(Parent);
  if (Handover)
    Trip.Handovers.push_back(Handover);
}

Journey journeyOf(EditContext &Context, const FunctorFault &Fault,
                  const Expr &Creation) {
  Tracer Follow(Context, Fault);
  Follow.Trip.Creation = &Creation;
  Follow.trace(Creation, nullptr);
  return std::move(Follow.Trip);
}

void requireOnlyGpu(EditBuilder &Edits, const Journey &Trip) {
  if (Trip.Stray)
    Edits.refuse("its use on " +
                 lineOf(Edits.context().SM, Trip.Stray->getExprLoc()) +
                 " is not known to be on the GPU");
}

/// The end of the last code that can run between \p First and a run.
static SourceLocation endOfWindow(EditContext &Context, const Journey &Trip,
                                  const Stmt &First) {
  const SourceManager &SM = Context.SM;
  SourceLocation End = SM.getExpansionRange(First.getEndLoc()).getEnd();
  for (const Expr *Run : Trip.Runs)
    for (const Stmt *S = Run;
         S && !contains(SM, S->getSourceRange(), First.getBeginLoc());
         S = Context.code().parent(*S))
      if (isa<Expr, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(S))
        End = std::max(End, SM.getExpansionRange(S->getEndLoc()).getEnd());
  return End;
}

static bool changes(EditContext &Context, const MemberPath &Found,
                    Aspect What) {
  Phrase Place = Found.Mentions.front().withParentheses();
  const QualType Object = heldType(Found.Type);
  if (What == Aspect::Extent && containerOf(Object)) {
    if (Place.followsUnary("*"))
      Place = Place.grown(1, 0).withParentheses();
    if (Place.after() == "[" ||
        ((Place.after() == "." || Place.after() == "->") &&
         llvm::is_contained({"size", "empty", "data", "begin", "end", "cbegin",
                             "cend", "front", "back"},
                            Place.after(2))) ||
        (Place.before() == ":" && Place.after() == ")"))
      return false;
    return mayWrite(Context, Place, Object);
  }
  return mayWrite(Context, Place, Found.Type) ||
         (Found.Type->isPointerType() &&
          (What == Aspect::Contents || !isPlain(Context.AST, Object)) &&
          mayWriteThrough(Context, Place, Object));
}

bool mayChange(EditBuilder &Edits, const Journey &Trip, const Expr &Start,
               const ValueDecl &Root, StringRef Path, Aspect What,
               bool Inclusive) {
  EditContext &Context = Edits.context();
  const SourceManager &SM = Context.SM;
  const Stmt *First = &Start;
  while (isa_and_nonnull<Expr, DeclStmt>(Context.code().parent(*First)))
    First = Context.code().parent(*First);
  const SourceRange Window(Inclusive ? First->getBeginLoc()
                                     : First->getEndLoc(),
                           endOfWindow(Context, Trip, *First));
  const std::string Wanted = nameFor(Path) + "_";
  for (const Phrase &Mention : mentionsOf(Context, Root, Window)) {
    if (contains(SM, Start.getSourceRange(), Mention.location()))
      continue;
    const MemberPath Found =
        longestPath(Mention, Root.getName(), Root.getType());
    const std::string Name = nameFor(Found.Text) + "_";
    if ((StringRef(Wanted).starts_with(Name) ||
         StringRef(Name).starts_with(Wanted)) &&
        changes(Context, Found, What))
      return true;
  }
  // Any function may change a member or a global.
  const auto *Variable = dyn_cast<VarDecl>(&Root);
  if (Variable && (Variable->isLocalVarDeclOrParm() ||
                   Variable->getType().isConstQualified()))
    return false;
  return llvm::any_of(wordsReachedFrom(Context, Window), [&](const Phrase &W) {
    return W.after() == "(" &&
           !contains(SM, Start.getSourceRange(), W.location()) &&
           llvm::any_of(Context.code().functions(), [&](const FunctionDecl *F) {
             const auto *Method = dyn_cast<CXXMethodDecl>(F);
             return F->getIdentifier() && F->getName() == W.text() &&
                    (Variable || (Method && !Method->isConst()));
           });
  });
}

} // namespace thrust_tidy
