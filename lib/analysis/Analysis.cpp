#include "lib/analysis/Analysis.h"
#include "lib/analysis/Functors.h"
#include "lib/analysis/lower/Labels.h"
#include "lib/analysis/lower/ModuleExport.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/analysis/rules/Census.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace thrust_tidy::ir;
using namespace thrust_tidy::lower;
using namespace thrust_tidy::solve;
using thrust_tidy::rules::MemoryFault;

namespace thrust_tidy {

Analysis::Analysis(ASTContext &AST, const UserCode &Code, CallTable Described,
                   bool PageableAccess)
    : Table(std::move(Described)), PageableAccess(PageableAccess),
      Whole(AST, Code, Table), Solved(Whole), Known(Whole, Solved) {
  Solved.run(Whole.entries());
  for (const auto [Id, N] : llvm::enumerate(Whole.nodes()))
    if (isa_and_nonnull<CallExpr, CXXDeleteExpr>(N.S))
      Calls[N.S->getEndLoc()].push_back(NodeId(Id));
  adopt(rules::reportsOf(Known.Program));
}

void Analysis::adopt(std::vector<rules::Report> Found) {
  Reports = std::move(Found);
  Findings.clear();
  for (const MemoryFault &Each : reports<MemoryFault>())
    if (auto One = isLegal(Each) ? std::nullopt : classify(Each);
        One && !isRetry(*One))
      Findings.push_back(std::move(*One));
  foldConsequences();
}

link::Module Analysis::exported(bool Always) {
  if (Whole.isWholeProgram() && !Always)
    return {/*DefinesMain=*/true};
  // What is lowered only for other units adds no finding to this one.
  const llvm::SaveAndRestore Own(Whole.FunctorRuns);
  link::Module Facts = exportModule(Whole);
  for (link::Module::Entity &Each : Facts.Entities)
    Each.IsOffered &= !Whole.isWholeProgram();
  Facts.HasReports = !Reports.empty();
  return Facts;
}

bool Analysis::import(const link::Import &Joined) {
  if (Joined.OwnNodes != Whole.nodes().size())
    return false;
  Imported = &Joined;
  for (const link::Import::Operand &Each : Joined.Operands)
    Solved.Verdicts.seen(Each.Node, Each.Part) = Each.Seen;
  adopt(Joined.Reports);
  return true;
}

std::vector<link::Visibility> Analysis::census() {
  std::vector<link::Visibility> All;
  for (const rules::CountedUse &Each : rules::censusOf(Known.Program))
    All.push_back(visibilityOf(excerptOf(Whole.at(Each.Node), Whole.AST),
                               Each.Part, Each.IsKnown,
                               labelOf(Whole.at(Each.HiddenBy))));
  return All;
}

bool Analysis::coversBothSides() const {
  const LangOptions &Language = Whole.AST.getLangOpts();
  const SideNaming Naming = Whole.Code.sideNaming();
  if (!Language.CUDAIsDevice)
    return !Language.CUDA || Naming == SideNaming::Nowhere;
  return Naming == SideNaming::InDeviceCode && !Whole.LacksOtherSide;
}

Place Analysis::placeOf(NodeId Id) const {
  if ((Id & link::Import::ForeignBit) == 0) {
    const Node &N = Whole.at(Id);
    return {N.S, N.D, locationOf(N), labelOf(N)};
  }
  const link::Excerpt &N = Imported->Foreign[Id & ~link::Import::ForeignBit];
  SourceManager &SM = Whole.AST.getSourceManager();
  const OptionalFileEntryRef File =
      SM.getFileManager().getOptionalFileRef(N.File);
  if (!File || N.Offset > File->getSize())
    return {};
  const FileID Read = SM.getOrCreateFileID(*File, SrcMgr::C_User);
  return {nullptr, nullptr, SM.getComposedLoc(Read, N.Offset), N.Says,
          SM.getBufferData(Read).substr(N.Offset, N.Length)};
}

std::vector<TraceStep> Analysis::stepsOf(ArrayRef<Step> Trace) const {
  std::vector<TraceStep> Steps;
  for (const Step &S : Trace)
    if (const Place At = placeOf(S.Node))
      Steps.push_back({S.What, At});
  return Steps;
}

/// Whether the GPU may reach the host memory in question after all.
bool Analysis::isLegal(const MemoryFault &Fault) const {
  if (Fault.Is != Fault::Misplaced || Fault.IsStandIn ||
      Fault.Needs != Space::Device || Fault.How == UseKind::Release ||
      Fault.How == UseKind::DirectedCopy)
    return false;
  // Only a container that is left on the host, and has device members, works.
  if (Fault.How == UseKind::Container)
    return PageableAccess && !Whole.AST.getDiagnostics().hasErrorOccurred() &&
           Fault.In != Space::Device;
  return (PageableAccess && Fault.How != UseKind::Transfer) ||
         Fault.IsRegistered;
}

/// A checking macro may evaluate its argument again once that has failed.
bool Analysis::isRetry(const FlowFinding &F) const {
  const SourceManager &SM = Whole.AST.getSourceManager();
  return F.How == UseKind::Release &&
         llvm::any_of(F.Freed, [&](const TraceStep &Step) {
           return Step.What == Event::Released && Step.At.Loc != F.Use.Loc &&
                  SM.getFileLoc(Step.At.Loc) == SM.getFileLoc(F.Use.Loc);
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

/// Whether a kernel template gets a functor as a part of its argument.
static bool holdsFunctor(const FlowFinding &F) {
  const auto *Param = dyn_cast_or_null<ParmVarDecl>(F.Argument.D);
  return Param && Param->getType()->isRecordType() &&
         cast<FunctionDecl>(Param->getDeclContext())
             ->isTemplateInstantiation() &&
         llvm::any_of(
             ArrayRef(F.Fields).drop_back(),
             [](const FieldDecl *Field) { return heldFunctor(*Field); });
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
    if (!F.Fields.empty() && (isFunctor(F.Argument) || holdsFunctor(F)))
      return FlowFinding::FunctorAccess;
    // The types of a kernel's parameters show its containers.
    if (F.How == UseKind::Container)
      return std::nullopt;
    return FlowFinding::KernelAccess;
  }
}

std::optional<FlowFinding> Analysis::classify(const MemoryFault &Fault) const {
  FlowFinding F{Fault.Is == Fault::Lost ? FlowFinding::LostAllocation
                                        : FlowFinding::Dangling,
                Fault.How,
                Fault.Mode,
                placeOf(Fault.Node),
                Fault.Part / LeavesPerArgument,
                Fault.Needs,
                Fault.In,
                Fault.Owned,
                stepsOf(Fault.Trace),
                Fault.HasOneTarget,
                stepsOf(Fault.Freed),
                placeOf(Fault.Entry),
                placeOf(Fault.Caller),
                placeOf(Fault.Crossed.Call),
                placeOf(Fault.Crossed.Argument)};
  for (const FieldId Id : Fault.Crossed.Fields)
    if (const FieldDecl *Field = Whole.fieldDecl(Id))
      F.Fields.push_back(Field);
  F.Indirect = Fault.Crossed.Indirect;
  for (const FieldId Id : Fault.Crossed.Holder)
    if (const FieldDecl *Field = Whole.fieldDecl(Id))
      F.Holder = Field;
  const auto Kind = Fault.IsStandIn                ? FlowFinding::StandIn
                    : Fault.Is == Fault::Misplaced ? kindOfMisuse(F)
                                                   : F.Is;
  if (!Kind || !F.Use)
    return std::nullopt;
  F.Is = *Kind;
  return F;
}

/// Whether \p At is in a functor that \p T is or, as a fancy iterator, holds.
static bool isInFunctor(const Place &At, QualType T, const SourceManager &SM) {
  if (T.isNull())
    return false;
  return llvm::any_of(callOperators(T),
                      [&](const CXXMethodDecl *Operator) {
                        const Stmt *Body = Operator->getBody();
                        return Body && At.S &&
                               SM.isPointWithin(At.Loc, Body->getBeginLoc(),
                                                Body->getEndLoc());
                      }) ||
         llvm::any_of(partsOf(T),
                      [&](QualType Part) { return isInFunctor(At, Part, SM); });
}

/// What a Thrust call on the wrong side does with its functor and its result is
/// the same bug.
void Analysis::foldConsequences() {
  llvm::DenseMap<const Stmt *, std::vector<Place>> Misdirected;
  llvm::DenseSet<const Stmt *> Arguments;
  for (const FlowFinding &F : Findings)
    if (F.How == UseKind::Range && F.Is != FlowFinding::Dangling &&
        F.Is != FlowFinding::StandIn && F.Use.S) {
      Misdirected.try_emplace(F.Use.S);
      Arguments.insert(F.Use.S->child_begin(), F.Use.S->child_end());
    }
  llvm::erase_if(Findings, [&](const FlowFinding &F) {
    if (F.How != UseKind::Access || F.Is == FlowFinding::Dangling)
      return false;
    const auto Runs = [&](const Stmt *Argument) {
      return isInFunctor(F.Use, cast<Expr>(Argument)->getType(),
                         Whole.AST.getSourceManager());
    };
    if (F.Is == FlowFinding::HostAccess && llvm::any_of(Arguments, Runs))
      return true;
    return llvm::any_of(F.Trace, [&](const TraceStep &Step) {
      const auto Cause = Misdirected.find(Step.At.S);
      if (Step.What != Event::Advanced || Cause == Misdirected.end())
        return Step.What == Event::Passed && Arguments.contains(Step.At.S);
      Cause->second.push_back(F.Use);
      return true;
    });
  });
  for (FlowFinding &F : Findings)
    llvm::append_range(F.Consequences, Misdirected.lookup(F.Use.S));
}

std::vector<const FlowFinding *>
Analysis::findings(FlowFinding::Kind Wanted) const {
  std::vector<const FlowFinding *> Selected;
  for (const FlowFinding &F : Findings)
    if (F.Is == Wanted)
      Selected.push_back(&F);
  if (Wanted != FlowFinding::Dangling)
    llvm::sort(Selected, [this](const FlowFinding *A, const FlowFinding *B) {
      // A file of another unit has no place in this one's order.
      const SourceManager &SM = Whole.AST.getSourceManager();
      return std::pair(SM.getDecomposedLoc(SM.getFileLoc(A->Use.Loc)), A) <
             std::pair(SM.getDecomposedLoc(SM.getFileLoc(B->Use.Loc)), B);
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
