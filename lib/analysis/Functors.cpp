#include "lib/analysis/Functors.h"
#include "lib/analysis/Analysis.h"
#include "lib/model/Algorithms.h"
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

const CXXRecordDecl *heldFunctor(const FieldDecl &Field) {
  const CXXRecordDecl *Class = Field.getType()->getAsCXXRecordDecl();
  if (!Class || Class->isLambda())
    return Class;
  // An object that the host owns may be indexed with parentheses, as a matrix
  // is.
  const bool IsOwner =
      llvm::any_of(Class->methods(), [](const CXXMethodDecl *Each) {
        return isa<CXXDestructorDecl>(Each) && isHostOnly(Each);
      });
  const auto Operators = callOperators(Field.getType());
  return !isLibrary(*Class) && !IsOwner && !Operators.empty() &&
                 runsOnDevice(*Operators.front())
             ? Class
             : nullptr;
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

  /// A wrapper's own lambda or functor may hold the user's, which is the one to
  /// blame.
  void addAccess(const FlowFinding &Access) {
    const auto *Param = dyn_cast<ParmVarDecl>(Access.Argument.D);
    const CXXRecordDecl *Functor = Param
                                       ? Param->getType()->getAsCXXRecordDecl()
                                       : cast<CXXRecordDecl>(Access.Argument.D);
    const FieldDecl *Field = Access.Fields.front();
    const CXXRecordDecl *Held = nullptr;
    for (const FieldDecl *Inner : Access.Fields) {
      if (captureOf(*Inner))
        Held = cast<CXXRecordDecl>(Inner->getParent());
      if (Held)
        std::tie(Functor, Field) = std::pair(Held, Inner);
      Held = heldFunctor(*Inner);
    }
    add(*Functor, *Field, *Access.Launch.as<Expr>(), &Access);
  }

  /// Thrust copies and destroys a functor in device code.
  void addCopies(const CXXRecordDecl &Functor, const CXXRecordDecl &Class,
                 const Expr &Run) {
    for (const CXXBaseSpecifier &Base : Class.bases())
      if (const CXXRecordDecl *Inherited = Base.getType()->getAsCXXRecordDecl())
        addCopies(Functor, *Inherited, Run);
    for (const FieldDecl *Field : Class.fields()) {
      if (const CXXRecordDecl *Inner = heldFunctor(*Field))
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

static const FieldDecl *fieldNamed(const CXXRecordDecl *Class,
                                   DeclarationName Name) {
  if (!Class || !Class->hasDefinition())
    return nullptr;
  if (const auto Found = Class->lookup(Name); !Found.empty())
    return dyn_cast<FieldDecl>(Found.front());
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const FieldDecl *Field =
            fieldNamed(Base.getType()->getAsCXXRecordDecl(), Name))
      return Field;
  return nullptr;
}

/// The variable around \p Lambda, or the member of `this`, that \p S names.
/// \p Broken is its function, or an instantiation of that, if it has errors.
static const ValueDecl *capturedBy(const Stmt &S, const LambdaExpr &Lambda,
                                   const FunctionDecl *Broken) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (!Variable || !Variable->hasLocalStorage() ||
        Lambda.getCallOperator()->Encloses(Variable->getDeclContext()))
      return nullptr;
    if (Broken && !ownsHostMemory(*Variable))
      for (const ParmVarDecl *Param : Broken->parameters())
        if (Param->getLocation() == Variable->getLocation())
          return Param;
    return Variable;
  }
  // Code that compiles is judged by where its object is.
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Broken);
  const auto *Member = dyn_cast<MemberExpr>(&S);
  const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(&S);
  if (!Method || (!Member && (!Open || Open->isImplicitAccess())) ||
      !isa<CXXThisExpr>((Member ? Member->getBase() : Open->getBase())
                            ->IgnoreParenImpCasts()))
    return nullptr;
  const FieldDecl *Field = fieldNamed(
      Method->getParent(),
      Member ? Member->getMemberNameInfo().getName() : Open->getMember());
  const std::optional<Container> Held =
      Field ? containerOf(Field->getType()) : std::nullopt;
  return !Held || Held->Elements == Space::Host ||
                 Held->Elements == Space::Device
             ? Field
             : nullptr;
}

/// A lambda in a template has no captures yet.
static std::optional<CapturedOwner> ownerNamedIn(const Stmt *S,
                                                 const LambdaExpr &Lambda,
                                                 const FunctionDecl *Broken) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return std::nullopt;
  if (const ValueDecl *Named = capturedBy(*S, Lambda, Broken);
      Named && ownsHostMemory(*Named))
    return CapturedOwner{&Lambda, Named, cast<Expr>(S)->getExprLoc()};
  for (const Stmt *Child : S->children())
    if (auto Found = ownerNamedIn(Child, Lambda, Broken))
      return Found;
  return std::nullopt;
}

/// \p F if it is no template and may have lost statements, or an instantiation
/// of it that has lost its body.
static const FunctionDecl *brokenForm(const FunctionDecl &F,
                                      const UserCode &Code) {
  if (!Code.AST.getDiagnostics().hasErrorOccurred())
    return nullptr;
  if (!F.isTemplated())
    return &F;
  const auto *Found =
      llvm::find_if(Code.functions(), [&](const FunctionDecl *Each) {
        return Each->isInvalidDecl() && !Each->isTemplated() &&
               Each->getTemplateInstantiationPattern() == &F;
      });
  return Found == Code.functions().end() ? nullptr : *Found;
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
        ownerNamedIn(Lambda->getBody(), *Lambda, brokenForm(*Outer, Code));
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
