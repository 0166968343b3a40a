#include "lib/fix/functor/FunctorUses.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/functor/Wrappers.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class UseCollector {
public:
  UseCollector(EditContext &Context, const FunctorFault &Fault)
      : Code(Context.code()), Fault(Fault),
        IsLocal(!Fault.Functor->isLambda() &&
                Context.SM.isInMainFile(Fault.Functor->getLocation())) {}

  void collect(const Expr &E, const Expr *Handover);
  void collectVariable(const VarDecl &Variable);

  FunctorUses Usage;

private:
  bool isFunctor(QualType T) const {
    const CXXRecordDecl *Class =
        T.isNull() ? nullptr : T.getNonReferenceType()->getAsCXXRecordDecl();
    return Class && Class->getLocation() == Fault.Functor->getLocation();
  }
  bool carries(QualType T) const {
    return thrust_tidy::carries(T, *Fault.Functor);
  }
  void stray(const Expr &E) { Usage.Stray = Usage.Stray ? Usage.Stray : &E; }
  void collectMember(const MemberExpr &Member);
  void collectAway(const Expr &E, const ValueDecl *Carrier);
  void collectCall(const Expr &Call, const Expr &E, const Expr *Handover);

  const UserCode &Code;
  const FunctorFault &Fault;
  /// Whether no other unit can use the class.
  const bool IsLocal;
  llvm::DenseSet<const ValueDecl *> Seen;
};

} // namespace

void UseCollector::collectVariable(const VarDecl &Variable) {
  if (!Seen.insert(&Variable).second)
    return;
  // A lambda for the GPU that uses it is followed from its capture.
  for (const Expr *Use : Code.uses(Variable))
    if (const FunctionDecl *User = Code.function(*Use);
        User == Variable.getDeclContext())
      collect(*Use, nullptr);
    else if (!User || !runsOnDevice(*User))
      stray(*Use);
}

/// Follows \p E to the uses of the field that keeps it, or to the calls of the
/// function that returns it.
void UseCollector::collectAway(const Expr &E, const ValueDecl *Carrier) {
  if (!IsLocal || !Carrier || !isFunctor(E.getType()) ||
      Code.uses(*Carrier).empty())
    return stray(E);
  Usage.Leaves = true;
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
      collect(*Use, nullptr);
    else if (Call && declaresSameEntity(Call->getDirectCallee(), Carrier))
      collect(*Call, nullptr);
    else
      stray(*Use);
  }
}

void UseCollector::collectMember(const MemberExpr &Member) {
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
    Usage.Assignments.push_back(cast<Expr>(Parent));
  else if (!isa<FieldDecl>(Used))
    stray(Member);
  else if (!Usage.MemberUse)
    Usage.MemberUse = &Member;
}

/// \p Call gets \p E, and may run it, put it into its result, or both.
void UseCollector::collectCall(const Expr &Call, const Expr &E,
                               const Expr *Handover) {
  const WrapperWork Work = workOf(Fault, Call);
  const bool Packs = carries(Call.getType());
  if (Work.MayStray || (!Work.Launches && !Packs))
    return stray(E);
  Usage.Faulty |= Work.IsFaulty;
  Usage.QueriesResult |= Work.QueriesResult;
  if (Work.Launches && !llvm::is_contained(Usage.Runs, &Call))
    Usage.Runs.push_back(&Call);
  if (Work.Launches && Handover)
    Usage.Handovers.push_back(Handover);
  // What an algorithm returns is a place in a range.
  const bool IsKept = calleeOf(Call) && !isLibrary(*calleeOf(Call)) &&
                      !isa_and_nonnull<CompoundStmt>(consumer(Call, Code));
  if (Packs && (!Work.Launches || IsKept))
    collect(Call, Handover);
}

void UseCollector::collect(const Expr &E, const Expr *Handover) {
  const Expr &Outer = Code.outermost(E);
  if (const ValueDecl *Holder = Code.initialised(Outer)) {
    if (isa<FieldDecl>(Holder))
      return collectAway(E, Holder);
    const auto *Variable = dyn_cast<VarDecl>(Holder);
    if (!Variable || !Variable->hasLocalStorage())
      return stray(E);
    Usage.Stored |= Handover != nullptr;
    return collectVariable(*Variable);
  }
  if (isa_and_nonnull<ReturnStmt>(Code.parent(Outer)))
    return collectAway(E, Code.function(Outer));
  const auto *Parent = dyn_cast_or_null<Expr>(Code.parent(Outer));
  if (!Parent)
    return stray(E);
  if (const auto *Member = dyn_cast<MemberExpr>(Parent)) {
    if (isFunctor(E.getType()))
      return collectMember(*Member);
    const auto *Call =
        dyn_cast_or_null<CXXMemberCallExpr>(Code.parent(*Member));
    if (Call && Call->getCallee() == Member)
      return collectCall(*Call, E, Handover);
    if (carries(Member->getType()))
      collect(*Member, Handover);
    return;
  }
  if (isFunctor(Parent->getType()) &&
      isa<CXXConstructExpr, ExplicitCastExpr>(Parent))
    return collect(*Parent, Handover);
  if (!Handover && isFunctor(E.getType()))
    Handover = &asWritten(E);
  if (isa<CallExpr, CXXConstructExpr, RecoveryExpr>(Parent))
    return collectCall(*Parent, E, Handover);
  if (!isa<InitListExpr, CXXParenListInitExpr, LambdaExpr, ExplicitCastExpr>(
          Parent) ||
      !carries(Parent->getType()))
    return stray(E);
  // A capture is no place for an edit.
  Usage.Stored |= isa<LambdaExpr>(Parent);
  collect(*Parent, Handover);
}

FunctorUses functorUsesOf(EditContext &Context, const FunctorFault &Fault,
                          const Expr &Creation) {
  UseCollector Follow(Context, Fault);
  Follow.Usage.Creation = &Creation;
  Follow.collect(Creation, nullptr);
  return std::move(Follow.Usage);
}

std::vector<const FieldDecl *> hostFieldsOf(const FunctorFault &Fault) {
  const auto Holders = llvm::make_second_range(Fault.HostPointers);
  return {Holders.begin(), Holders.end()};
}

void requireOnlyGpu(EditBuilder &Edits, const FunctorUses &Usage,
                    bool KeepsMembers) {
  if (const Expr *Use =
          Usage.Stray || KeepsMembers ? Usage.Stray : Usage.MemberUse)
    Edits.refuse("its use on " + lineOf(Edits.context().SM, Use->getExprLoc()) +
                 " is not known to be on the GPU");
}

} // namespace thrust_tidy
