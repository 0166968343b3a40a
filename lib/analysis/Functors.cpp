#include "lib/analysis/Functors.h"
#include "lib/analysis/Analysis.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace thrust_tidy {

using Kind = FunctorFault::Kind;

static const LambdaCapture *captureOf(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  return Class && Class->isLambda() &&
                 Field.getFieldIndex() < Class->capture_size()
             ? Class->getCapture(Field.getFieldIndex())
             : nullptr;
}

std::string memberName(const FieldDecl &Field) {
  const LambdaCapture *Capture = captureOf(Field);
  if (!Capture)
    return Field.getNameAsString();
  return Capture->capturesVariable()
             ? Capture->getCapturedVar()->getNameAsString()
             : "*this";
}

static bool isHostOnly(const CXXMethodDecl *Method) {
  if (!Method || !Method->isUserProvided() || Method->hasAttr<CUDADeviceAttr>())
    return false;
  // nvcc drops the call of a destructor that does nothing.
  return !isa<CXXDestructorDecl>(Method) || !Method->hasTrivialBody();
}

static bool hasHostOnlyCopy(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isTriviallyCopyable())
    return false;
  if (containerOf(T) || isHostOnly(Class->getDestructor()))
    return true;
  // A copy constructor of the user's decides what becomes of the members.
  for (const CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->isCopyConstructor() && Constructor->isUserProvided())
      return isHostOnly(Constructor);
  const auto IsHostOnly = [](const auto &Part) {
    return hasHostOnlyCopy(Part.getType());
  };
  return llvm::any_of(llvm::make_pointee_range(Class->fields()), IsHostOnly) ||
         llvm::any_of(Class->bases(), IsHostOnly);
}

static Kind kindOf(const FieldDecl &Field, const FlowFinding *Access) {
  const QualType T = Field.getType();
  const bool Indirect = T->isPointerOrReferenceType();
  const QualType Held = Indirect ? T->getPointeeType() : T;
  if (const LambdaCapture *Capture = captureOf(Field);
      Capture && Capture->capturesThis() && Indirect)
    return Kind::HostThis;
  if (const std::optional<Container> Vector = containerOf(Held))
    return Vector->Elements == Space::Host ? Kind::HostContainer
                                           : Kind::DeviceContainer;
  if (!Indirect)
    return hasHostOnlyCopy(T) ? Kind::HostOnlyCopy : Kind::HostObject;
  if (T->isReferenceType())
    return Held->isPointerType() || Held->isArrayType() ? Kind::HostPointer
                                                        : Kind::HostObject;
  const bool IsElements = Access && Access->Owned == ir::Owner::Container;
  return Held->isRecordType() && !IsElements ? Kind::HostObject
                                             : Kind::HostPointer;
}

namespace {

class Collector {
public:
  void add(const CXXRecordDecl &Functor, const FieldDecl &Field,
           const Expr &Run, const FlowFinding *Access) {
    FaultyFunctor &Entry = Found[&Functor];
    Entry.Fault.Functor = &Functor;
    if (!llvm::is_contained(Entry.Fault.Runs, &Run))
      Entry.Fault.Runs.push_back(&Run);
    if (Access)
      Entry.Fault.HostPointers.emplace_back(&Field, Access->Holder);
    if (llvm::any_of(Entry.Fault.Members, [&](const FunctorFault::Member &M) {
          return M.Field == &Field;
        }))
      return;
    Entry.Fault.Members.push_back({&Field, kindOf(Field, Access)});
    Entry.Evidence.push_back(Access);
  }

  /// A wrapper's own lambda may hold the user's, which is the one to blame.
  void addAccess(const FlowFinding &Access) {
    const auto *Param = dyn_cast<ParmVarDecl>(Access.Argument.D);
    const CXXRecordDecl *Functor = Param
                                       ? Param->getType()->getAsCXXRecordDecl()
                                       : cast<CXXRecordDecl>(Access.Argument.D);
    const FieldDecl *Field = Access.Fields.front();
    for (const FieldDecl *Inner : Access.Fields)
      if (captureOf(*Inner))
        std::tie(Functor, Field) =
            std::pair(cast<CXXRecordDecl>(Inner->getParent()), Inner);
    add(*Functor, *Field, *Access.Launch.as<Expr>(), &Access);
  }

  /// Thrust copies and destroys a functor in device code.
  void addCopies(const CXXRecordDecl &Functor, const CXXRecordDecl &Class,
                 const Expr &Run) {
    for (const CXXBaseSpecifier &Base : Class.bases())
      if (const CXXRecordDecl *Inherited = Base.getType()->getAsCXXRecordDecl())
        addCopies(Functor, *Inherited, Run);
    for (const FieldDecl *Field : Class.fields()) {
      const CXXRecordDecl *Inner = Field->getType()->getAsCXXRecordDecl();
      if (Inner && Inner->isLambda())
        addCopies(*Inner, *Inner, Run);
      else if (hasHostOnlyCopy(Field->getType()))
        add(Functor, *Field, Run, nullptr);
    }
  }

  llvm::MapVector<const CXXRecordDecl *, FaultyFunctor> Found;
};

} // namespace

static bool ownsHostMemory(const ValueDecl &Variable) {
  const QualType T = Variable.getType().getNonReferenceType();
  return containerOf(T) || plainName(T) == "std::unique_ptr" ||
         plainName(T) == "std::shared_ptr";
}

/// A lambda in a template has no captures yet.
static std::optional<CapturedOwner> ownerNamedIn(const Stmt *S,
                                                 const LambdaExpr &Lambda) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return std::nullopt;
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Variable && Variable->hasLocalStorage() && ownsHostMemory(*Variable) &&
      !Lambda.getCallOperator()->Encloses(Variable->getDeclContext()))
    return CapturedOwner{&Lambda, Variable, Name->getLocation()};
  for (const Stmt *Child : S->children())
    if (auto Found = ownerNamedIn(Child, Lambda))
      return Found;
  return std::nullopt;
}

std::vector<CapturedOwner> capturedOwners(const UserCode &Code) {
  std::vector<CapturedOwner> All;
  for (const Stmt *S : Code.statements()) {
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    const FunctionDecl *Outer = Lambda ? Code.function(*S) : nullptr;
    if (!Outer || runsOnDevice(*Outer) ||
        runsOnHost(*Lambda->getCallOperator()))
      continue;
    std::optional<CapturedOwner> Found =
        ownerNamedIn(Lambda->getBody(), *Lambda);
    // Clang keeps the capture when it drops the statement.
    for (const LambdaCapture &Capture : Lambda->implicit_captures())
      if (!Found && Capture.capturesVariable() &&
          ownsHostMemory(*Capture.getCapturedVar()))
        Found = {Lambda, Capture.getCapturedVar(), Capture.getLocation()};
    if (Found)
      All.push_back(*Found);
  }
  return All;
}

std::vector<FaultyFunctor> faultyFunctors(const Analysis &Flow) {
  Collector All;
  for (const FlowFinding *Access : Flow.findings(FlowFinding::FunctorAccess))
    All.addAccess(*Access);
  for (const lower::FunctorRun &Run : Flow.functorRuns())
    if (Run.Functor->getASTContext().getLangOpts().CUDA)
      All.addCopies(*Run.Functor, *Run.Functor, *Run.Call);
  std::vector<FaultyFunctor> Result;
  for (auto &Entry : All.Found)
    Result.push_back(std::move(Entry.second));
  return Result;
}

} // namespace thrust_tidy
