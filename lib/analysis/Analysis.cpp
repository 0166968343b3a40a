#include "lib/analysis/Analysis.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace thrust_tidy::flow;

namespace thrust_tidy {

/// Clang puts implicit attributes on lambdas and constexpr functions; nvcc does
/// not.
template <typename Attribute> static bool isMarked(const FunctionDecl &F) {
  const auto *Found = F.getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

static const FunctionDecl *enclosingFunction(const FunctionDecl &F) {
  return isLambdaCallOperator(&F)
             ? dyn_cast<FunctionDecl>(F.getParent()->getParent())
             : nullptr;
}

bool runsOnDevice(const FunctionDecl &F) {
  const FunctionDecl *Outer = enclosingFunction(F);
  return isMarked<CUDADeviceAttr>(F) || F.hasAttr<CUDAGlobalAttr>() ||
         (Outer && runsOnDevice(*Outer));
}

bool runsOnHost(const FunctionDecl &F) {
  return isMarked<CUDAHostAttr>(F) || !runsOnDevice(F);
}

/// Other functions are solved for the sides from which they are called.
static bool isHostEntry(const FunctionDecl &F) {
  const ASTContext &AST = F.getASTContext();
  // Without CUDA a header's `__device__` is defined away.
  const bool SideIsKnown = AST.getLangOpts().CUDA ||
                           AST.getSourceManager().isInMainFile(F.getLocation());
  return SideIsKnown && F.doesThisDeclarationHaveABody() &&
         !F.isDependentContext() && !F.isDefaulted() && !runsOnDevice(F) &&
         !isGenericLambdaCallOperatorSpecialization(
             dyn_cast<CXXMethodDecl>(&F)) &&
         (!F.isConstexpr() || isLambdaCallOperator(&F));
}

Analysis::Analysis(ASTContext &AST, const UserCode &Code, CallTable Described,
                   bool PageableAccess)
    : Table(std::move(Described)), PageableAccess(PageableAccess),
      Whole(AST, Table), Solved(Whole) {
  solve(Code);
  for (const auto [Id, N] : llvm::enumerate(Whole.nodes()))
    if (isa_and_nonnull<CallExpr, CXXDeleteExpr>(N.S))
      Calls[N.S->getEndLoc()].push_back(Id);
  for (const Fault &F : Solved.Verdicts.faults())
    if (auto Found = isLegal(F) ? std::nullopt : classify(F))
      Findings.push_back(std::move(*Found));
  foldConsequences();
}

void Analysis::solve(const UserCode &Code) {
  const llvm::TimeTraceScope Scope("thrust-tidy flow analysis");
  for (const FunctionDecl *F : Code.functions()) {
    Whole.DefinesMain |= F->isMain() && F->hasBody();
    if (isHostEntry(*F))
      Solved.summary(Whole.function(*F, Side::Host));
  }
  for (FunctionId F = 0; F < Whole.functions(); ++F)
    if (isa<VarDecl>(Whole.declOf(F)))
      Solved.summary(F);
  Solved.finish();
}

Place Analysis::placeOf(NodeId Id) const {
  const Node &N = Whole.at(Id);
  if (N.S)
    return {N.S, N.D, N.S->getBeginLoc()};
  return {nullptr, N.D, N.Loc.isValid() || !N.D ? N.Loc : N.D->getLocation()};
}

std::vector<TraceStep> Analysis::stepsOf(TraceId Trace) const {
  std::vector<TraceStep> Steps;
  for (const Step &S : Solved.Heap.steps(Trace))
    if (const Place At = placeOf(S.Node))
      Steps.push_back({S.What, At});
  return Steps;
}

/// Whether the GPU may reach the host memory in question after all.
bool Analysis::isLegal(const Fault &Fault) const {
  const Use &U = Fault.What;
  if (Fault.Is != Fault::Misplaced || U.Needs != Space::Device ||
      U.Kind == UseKind::Release || U.Kind == UseKind::DirectedCopy)
    return false;
  // Only a container that is left on the host, and has device members, works.
  if (U.Kind == UseKind::Container)
    return PageableAccess && !Whole.AST.getDiagnostics().hasErrorOccurred() &&
           Solved.Heap.object(U.Pointer.Targets[0].Loc).In != Space::Device;
  return (PageableAccess && U.Kind != UseKind::Transfer) ||
         llvm::any_of(U.Pointer.Targets, [this](const Target &T) {
           return Solved.Verdicts.isRegistered(T.Loc);
         });
}

/// Whether the kernel or library takes \p Argument in order to call it.
static bool isFunctor(const Place &Argument) {
  const auto *Param = dyn_cast_or_null<ParmVarDecl>(Argument.D);
  if (!Param)
    return isa_and_nonnull<CXXRecordDecl>(Argument.D);
  const QualType T = Param->getType();
  return T->getAs<SubstTemplateTypeParmType>() && T->isRecordType() &&
         !callOperators(T).empty();
}

static std::optional<FlowFinding::Kind> kindOfMisuse(const FlowFinding &F) {
  switch (F.How) {
  case UseKind::Release:
    return FlowFinding::WrongRelease;
  case UseKind::DirectedCopy:
  case UseKind::Transfer:
    return FlowFinding::CopyDirection;
  case UseKind::Range: {
    const auto *Call = F.Use.as<CallExpr>();
    const auto Model = Call ? algorithmOf(*Call) : std::nullopt;
    return Model && !Model->HasPolicy && F.Needs == Space::Host
               ? FlowFinding::RawPointer
               : FlowFinding::SystemMismatch;
  }
  default:
    if (F.Needs == Space::Host)
      return FlowFinding::HostAccess;
    if (isFunctor(F.Argument) && !F.Fields.empty())
      return FlowFinding::FunctorAccess;
    // The types of a kernel's parameters show its containers.
    if (F.How == UseKind::Container)
      return std::nullopt;
    return FlowFinding::KernelAccess;
  }
}

std::optional<FlowFinding> Analysis::classify(const Fault &Fault) const {
  const Use &U = Fault.What;
  const Target &First = U.Pointer.Targets.front();
  const Object &Memory = Solved.Heap.object(First.Loc);
  FlowFinding F{Fault.Is == Fault::Lost ? FlowFinding::LostAllocation
                                        : FlowFinding::Dangling,
                U.Kind,
                placeOf(U.Node),
                U.Part / LeavesPerArgument,
                U.Needs,
                Memory.In,
                Memory.Owned,
                stepsOf(First.Trace),
                U.Pointer.Targets.size() == 1,
                stepsOf(Fault.FreedBy),
                placeOf(U.Entry),
                placeOf(U.Crossed.Call),
                placeOf(U.Crossed.Argument)};
  for (const FieldId Id : U.Crossed.Fields)
    if (const FieldDecl *Field = Whole.fieldDecl(Id))
      F.Fields.push_back(Field);
  F.Indirect = U.Crossed.Indirect;
  for (const FieldId Id : U.Crossed.Holder)
    if (const FieldDecl *Field = Whole.fieldDecl(Id))
      F.Holder = Field;
  const auto Kind = Fault.Is == Fault::Misplaced ? kindOfMisuse(F) : F.Is;
  if (!Kind || !F.Use)
    return std::nullopt;
  F.Is = *Kind;
  return F;
}

/// What a Thrust call on the wrong side does with its functor and its result is
/// the same bug.
void Analysis::foldConsequences() {
  llvm::DenseMap<const Stmt *, std::vector<Place>> Misdirected;
  llvm::DenseSet<const Stmt *> Arguments;
  for (const FlowFinding &F : Findings)
    if (F.How == UseKind::Range && F.Is != FlowFinding::Dangling) {
      Misdirected.try_emplace(F.Use.S);
      Arguments.insert_range(F.Use.S->children());
    }
  llvm::erase_if(Findings, [&](const FlowFinding &F) {
    if (F.How != UseKind::Access || F.Is == FlowFinding::Dangling)
      return false;
    return llvm::any_of(F.Trace, [&](const TraceStep &Step) {
      const auto Cause = Misdirected.find(Step.At.S);
      if (Step.What != Event::Advanced || Cause == Misdirected.end())
        return Step.What == Event::Passed && Arguments.contains(Step.At.S);
      Cause->second.push_back(F.Use);
      return true;
    });
  });
  for (FlowFinding &F : Findings)
    F.Consequences = Misdirected.lookup(F.Use.S);
}

std::vector<const FlowFinding *>
Analysis::findings(FlowFinding::Kind Wanted) const {
  std::vector<const FlowFinding *> Selected;
  for (const FlowFinding &F : Findings)
    if (F.Is == Wanted)
      Selected.push_back(&F);
  if (Wanted != FlowFinding::Dangling)
    llvm::sort(Selected, [this](const FlowFinding *A, const FlowFinding *B) {
      const SourceManager &SM = Whole.AST.getSourceManager();
      return A->Use.Loc == B->Use.Loc
                 ? A < B
                 : SM.isBeforeInTranslationUnit(A->Use.Loc, B->Use.Loc);
    });
  return Selected;
}

std::vector<const NamedDecl *> Analysis::unfinished() const {
  std::vector<const NamedDecl *> Functions;
  for (const FunctionId F :
       llvm::concat<const FunctionId>(Solved.Unfinished, Whole.Unlowered))
    Functions.push_back(&Whole.declOf(F));
  return Functions;
}

ArrayRef<NodeId> Analysis::nodesLike(const Expr &E) const {
  const auto Found = Calls.find(E.getEndLoc());
  return Found == Calls.end() ? ArrayRef<NodeId>() : Found->second;
}

SmallVector<const Expr *> Analysis::instances(const Expr &E) const {
  SmallVector<const Expr *> All{&E};
  for (const NodeId Id : nodesLike(E))
    if (const auto *Other = cast<Expr>(Whole.at(Id).S);
        Other->getSourceRange() == E.getSourceRange() &&
        Other->getStmtClass() == E.getStmtClass() &&
        !llvm::is_contained(All, Other))
      All.push_back(Other);
  return All;
}

Spaces Analysis::spacesAt(const Expr &E, unsigned Position,
                          unsigned Leaf) const {
  Spaces All;
  for (const NodeId Id : nodesLike(E))
    if (Whole.at(Id).S->getSourceRange() == E.getSourceRange())
      All.add(Solved.Verdicts.seen(Id, partOf(Position, Leaf)));
  return All;
}

} // namespace thrust_tidy
