#include "lib/fix/functor/FunctorUses.h"
#include "lib/fix/Mentions.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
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
    return isFunctor(T) || llvm::any_of(partsOf(T.getNonReferenceType()),
                                        [&](QualType P) { return carries(P); });
  }
  void stray(const Expr &E) { Usage.Stray = Usage.Stray ? Usage.Stray : &E; }
  void collectMember(const MemberExpr &Member);
  void collectAway(const Expr &E, const ValueDecl *Carrier);
  bool runsIn(const Expr &Call, const Expr &Argument);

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
  for (const Expr *Use : Code.uses(Variable))
    if (Code.function(*Use) == Variable.getDeclContext())
      collect(*Use, nullptr);
    else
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
  else
    stray(Member);
}

/// Whether \p Call does nothing with \p Argument but run it on the GPU.
bool UseCollector::runsIn(const Expr &Call, const Expr &Argument) {
  const bool Known = llvm::any_of(Fault.Runs, [&](const Expr *Run) {
    return Run->getSourceRange() == Call.getSourceRange();
  });
  Usage.Faulty |= Known;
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
  const FunctorUses Outer = std::exchange(Usage, {});
  collectVariable(*Wrapper->getParamDecl(Index));
  const FunctorUses Inner = std::exchange(Usage, Outer);
  Usage.Faulty |= Inner.Faulty;
  Usage.Packed |= Inner.Packed;
  return !Inner.Stray && !Inner.Leaves && Inner.Assignments.empty();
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
  if (const auto *Member = dyn_cast<MemberExpr>(Parent))
    return collectMember(*Member);
  if (isFunctor(Parent->getType()) &&
      isa<CXXConstructExpr, ExplicitCastExpr>(Parent))
    return collect(*Parent, Handover);
  if (!Handover && isFunctor(E.getType()))
    Handover = &asWritten(E);
  const auto *Call = dyn_cast<CallExpr>(Parent);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const bool Packs = Call ? Callee && isLibrary(*Callee) && !algorithmOf(*Call)
                          : isa<CXXConstructExpr, ExplicitCastExpr>(Parent);
  if (Packs && carries(Parent->getType())) {
    Usage.Packed |= !isFunctor(Parent->getType());
    return collect(*Parent, Handover);
  }
  if (!runsIn(*Parent, Outer))
    return stray(E);
  if (!llvm::is_contained(Usage.Runs, Parent))
    Usage.Runs.push_back(Parent);
  if (Handover)
    Usage.Handovers.push_back(Handover);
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

void requireOnlyGpu(EditBuilder &Edits, const FunctorUses &Usage) {
  if (Usage.Stray)
    Edits.refuse("its use on " +
                 lineOf(Edits.context().SM, Usage.Stray->getExprLoc()) +
                 " is not known to be on the GPU");
}

} // namespace thrust_tidy
