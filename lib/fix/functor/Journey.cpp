#include "lib/fix/functor/Journey.h"
#include "lib/fix/Mentions.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Names.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class Tracer {
public:
  Tracer(EditContext &Context, const FunctorFault &Fault)
      : Code(Context.code()), Fault(Fault),
        IsLocal(!Fault.Functor->isLambda() &&
                Context.SM.isInMainFile(Fault.Functor->getLocation())) {}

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
  void traceAway(const Expr &E, const ValueDecl *Carrier);
  bool runsIn(const Expr &Call, const Expr &Argument);

  const UserCode &Code;
  const FunctorFault &Fault;
  /// Whether no other unit can use the class.
  const bool IsLocal;
  llvm::DenseSet<const ValueDecl *> Seen;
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

/// Follows \p E to the uses of the field that keeps it, or to the calls of the
/// function that returns it.
void Tracer::traceAway(const Expr &E, const ValueDecl *Carrier) {
  if (!IsLocal || !Carrier || !isFunctor(E.getType()) ||
      Code.uses(*Carrier).empty())
    return stray(E);
  Trip.Leaves = true;
  if (!Seen.insert(Carrier).second)
    return;
  for (const Expr *Use : Code.uses(*Carrier)) {
    const auto *Call =
        dyn_cast_or_null<CallExpr>(Code.parent(Code.outermost(*Use)));
    const FunctionDecl *User = Code.function(*Use);
    if (User && (User->isDependentContext() || User->isDefaulted()))
      continue;
    if (!User || User->hasAttr<CUDADeviceAttr>() ||
        User->hasAttr<CUDAGlobalAttr>())
      stray(*Use);
    else if (isa<FieldDecl>(Carrier))
      trace(*Use, nullptr);
    else if (Call && declaresSameEntity(Call->getDirectCallee(), Carrier))
      trace(*Call, nullptr);
    else
      stray(*Use);
  }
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
  Trip.Packed |= Inner.Packed;
  return !Inner.Stray && !Inner.Leaves && Inner.Assignments.empty();
}

void Tracer::trace(const Expr &E, const Expr *Handover) {
  const Expr &Outer = Code.outermost(E);
  if (const ValueDecl *Holder = Code.initialised(Outer)) {
    if (isa<FieldDecl>(Holder))
      return traceAway(E, Holder);
    const auto *Variable = dyn_cast<VarDecl>(Holder);
    if (!Variable || !Variable->hasLocalStorage())
      return stray(E);
    Trip.Stored |= Handover != nullptr;
    return traceVariable(*Variable);
  }
  if (isa_and_nonnull<ReturnStmt>(Code.parent(Outer)))
    return traceAway(E, Code.function(Outer));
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
  if (Packs && carries(Parent->getType())) {
    Trip.Packed |= !isFunctor(Parent->getType());
    return trace(*Parent, Handover);
  }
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

std::vector<const FieldDecl *> hostFieldsOf(const FunctorFault &Fault) {
  const auto Holders = llvm::make_second_range(Fault.HostPointers);
  return {Holders.begin(), Holders.end()};
}

void requireOnlyGpu(EditBuilder &Edits, const Journey &Trip) {
  if (Trip.Stray)
    Edits.refuse("its use on " +
                 lineOf(Edits.context().SM, Trip.Stray->getExprLoc()) +
                 " is not known to be on the GPU");
}

} // namespace thrust_tidy
