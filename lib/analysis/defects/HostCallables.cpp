#include "lib/analysis/defects/HostCallables.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {

using CallableFault = HostCallable::Kind;

/// The call operator of \p T if the device can call none. With one flag nvcc
/// lets it call what is constexpr.
static const CXXMethodDecl *hostOnlyOperator(QualType T) {
  const auto Operators = callOperators(T);
  const bool HostOnly =
      !Operators.empty() &&
      llvm::none_of(Operators, [&](const CXXMethodDecl *Call) {
        if (isLibrary(*Call))
          return plainName(*Call->getParent()) != "std::function";
        if (!isLambdaCallOperator(Call))
          return isMarkedForDevice(*Call) || Call->isConstexpr();
        for (const DeclContext *Scope = Call; Scope; Scope = Scope->getParent())
          if (isa<FunctionDecl>(Scope) &&
              isMarkedForDevice(*cast<FunctionDecl>(Scope)))
            return true;
        return false;
      });
  return HostOnly ? Operators.front() : nullptr;
}

static bool isFunctionPointer(QualType T) {
  return T->isFunctionPointerType() || T->isFunctionType();
}

/// Where host code names the function that \p Pointer points to; else null.
static const Expr *hostAddress(Value Pointer, Tracer &Trace) {
  Pointer = Trace.source(Pointer);
  while (const auto *Unary = Pointer.as<UnaryOperator>())
    Pointer = Trace.source(Pointer.with(Unary->getSubExpr()));
  const auto *Function =
      dyn_cast_or_null<FunctionDecl>(declarationOf(*Pointer.E));
  if (!Function || Function->hasAttr<CUDAGlobalAttr>() ||
      isDeviceCode(*Pointer.E, Trace.Code))
    return nullptr;
  // Outside functions, it may initialise a variable on the device.
  return Trace.Code.function(*Pointer.E) ? Pointer.E : nullptr;
}

static HostCallable pointerAt(const Expr *Address, const Expr &Runner) {
  return {CallableFault::Pointer, Address, &Runner,
          cast<FunctionDecl>(declarationOf(*Address))};
}

/// The expression of type \p T from which the iterator \p V is built.
static const Expr *findPart(Value V, QualType T, Tracer &Trace,
                            unsigned Depth = 0) {
  V = Trace.source(V);
  for (const Expr *Argument :
       Depth < 6 ? argumentsOf(*V.E) : ArrayRef<const Expr *>()) {
    if (Trace.AST.hasSameUnqualifiedType(Argument->getType(), T))
      return Argument;
    if (const Expr *Part = findPart(V.with(Argument), T, Trace, Depth + 1))
      return Part;
  }
  return nullptr;
}

/// Examines \p T, which is the type of \p Argument or of a part of it.
static void examine(const Expr &Argument, QualType T, bool IsCallable,
                    const Expr &Runner, Tracer &Trace,
                    std::vector<HostCallable> &Found) {
  if (T.isNull())
    return;
  const std::string Name = plainName(T);
  if (StringRef(Name).starts_with("thrust::"))
    for (const auto [Index, Part] : llvm::enumerate(partsOf(T)))
      examine(
          Argument, Part,
          Name == "thrust::zip_function" ||
              (StringRef(Name).starts_with("thrust::transform_") && Index > 0),
          Runner, Trace, Found);
  if (!IsCallable)
    return;
  const Expr *At = Trace.AST.hasSameUnqualifiedType(Argument.getType(), T)
                       ? &Argument
                       : findPart({&Argument}, T, Trace);
  if (const CXXMethodDecl *Operator = hostOnlyOperator(T))
    Found.push_back(
        {CallableFault::Functor, At ? At : &Argument, &Runner, Operator, T});
  else if (At && isFunctionPointer(T))
    for (const Frame *In : Trace.contexts(*At))
      if (const Expr *Address = hostAddress({At, In}, Trace))
        Found.push_back(pointerAt(Address, Runner));
}

/// A copy evaluates each iterator in that iterator's own system.
static void examineAlgorithm(const CallExpr &Call,
                             const AlgorithmCall &Algorithm, Tracer &Trace,
                             std::vector<HostCallable> &Found) {
  for (const AlgorithmCall::Iterator &It : Algorithm.Iterators)
    if (!It.IsEnd &&
        (Algorithm.runsOnGpu() ||
         (Algorithm.Runs == System::Mixed && It.Selects == System::Device)))
      examine(*Call.getArg(It.Position), Call.getArg(It.Position)->getType(),
              false, Call, Trace, Found);
  if (Algorithm.runsOnGpu())
    for (const unsigned Position : Algorithm.Callables)
      examine(*Call.getArg(Position), Call.getArg(Position)->getType(), true,
              Call, Trace, Found);
}

static void examineVectorFromRange(const Expr &Call, Tracer &Trace,
                                   std::vector<HostCallable> &Found) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(Call));
  const ArrayRef<const Expr *> Arguments = argumentsOf(Call);
  if (!Method || Arguments.size() < 2 || !isLibrary(*Method))
    return;
  const QualType Object = Method->getFunctionObjectParameterType();
  const std::optional<Container> Vector = containerOf(Object);
  if (!Vector || !StringRef(Vector->Name).starts_with("thrust::") ||
      !deviceSystemIsCuda(Object))
    return;
  const Expr &First = *Arguments[calleeName(Call) == "insert"];
  const System Source = systemOfIterator(First.getType());
  if (Source == System::Device ||
      (Source == System::Any && Vector->Elements == Space::Device))
    examine(First, First.getType(), false, Call, Trace, Found);
}

/// Where \p F, or a function that it hands the parameter to, calls the
/// parameter. An instantiation that calls a host function is lost, so this
/// reads patterns.
static const Expr *callOfParameter(const FunctionDecl *F, unsigned Index,
                                   const UserCode &Code, unsigned Depth = 0) {
  if (F && F->getTemplateInstantiationPattern())
    F = F->getTemplateInstantiationPattern();
  if (!F || !F->hasBody(F) || Index >= F->getNumParams() || Depth > 3)
    return nullptr;
  for (const Expr *Use : Code.uses(*F->getParamDecl(Index))) {
    const Expr *Whole = &Code.outermost(*Use);
    const auto *User = dyn_cast_or_null<Expr>(Code.parent(*Whole));
    if (isa_and_nonnull<RecoveryExpr>(User) && *User->child_begin() == Whole)
      return User;
    const auto *Call = dyn_cast_or_null<CallExpr>(User);
    if (!Call)
      continue;
    if (Call->getCallee() == Whole)
      return Call;
    const auto *Set = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
    if (Set && Set->getNumDecls() == 1)
      if (const Expr *Inner =
              callOfParameter(Set->decls_begin()->getAsFunction(),
                              llvm::find(argumentsOf(*Call), Whole) -
                                  argumentsOf(*Call).begin(),
                              Code, Depth + 1))
        return Inner;
  }
  return nullptr;
}

static void examineLaunch(const CUDAKernelCallExpr &Launch, Tracer &Trace,
                          std::vector<HostCallable> &Found) {
  for (const auto [Index, Argument] : llvm::enumerate(argumentsOf(Launch)))
    if (const CXXMethodDecl *Operator = hostOnlyOperator(Argument->getType()))
      if (const Expr *Call =
              callOfParameter(Launch.getDirectCallee(), Index, Trace.Code))
        Found.push_back({CallableFault::Functor, Argument, Call, Operator,
                         Argument->getType()});
}

/// Whether \p Call, which is in device code, runs on the GPU when \p In leads
/// to it. A function for both sides may be called on the host.
static bool isReachedOnGpu(const CallExpr &Call, const Frame *In,
                           Tracer &Trace) {
  const FunctionDecl *F = Trace.Code.function(Call);
  if (!F->hasAttr<CUDAHostAttr>())
    return true;
  for (; In; In = In->Caller)
    if (isa<CUDAKernelCallExpr>(In->Call))
      return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return Method && Method->getOverloadedOperator() == OO_Call &&
         llvm::any_of(Trace.Code.constructions(*Method->getParent()),
                      [&](const Expr *Made) {
                        const Stmt *User = consumer(*Made, Trace.Code);
                        while (isa_and_nonnull<ExplicitCastExpr>(User))
                          User = consumer(*cast<Expr>(User), Trace.Code);
                        const auto Algorithm =
                            isa_and_nonnull<CallExpr>(User)
                                ? algorithmOf(*cast<CallExpr>(User))
                                : std::nullopt;
                        return Algorithm && Algorithm->runsOnGpu();
                      });
}

/// `cudaMemcpyToSymbol(onDevice, &onHost, ...)`, where both are function
/// pointers.
static void examineUpload(const CallExpr &Call, Tracer &Trace,
                          std::vector<HostCallable> &Found) {
  const auto *Address = Trace.source({Call.getArg(1)}).as<UnaryOperator>();
  if (Address && Address->getOpcode() == UO_AddrOf &&
      Address->getSubExpr()->getType()->isFunctionPointerType())
    for (const Frame *In : Trace.contexts(Call))
      if (const Expr *Function =
              hostAddress({Address->getSubExpr(), In}, Trace))
        Found.push_back(pointerAt(Function, Call));
}

std::vector<HostCallable> findHostCallables(Tracer &Trace) {
  std::vector<HostCallable> Found;
  if (!Trace.AST.getLangOpts().CUDA)
    return Found;
  for (const Expr *E : all<Expr>(Trace.Code)) {
    if (!isa<CallExpr, CXXConstructExpr>(E))
      continue;
    const auto *Call = dyn_cast<CallExpr>(E);
    if (isDeviceCode(*E, Trace.Code)) {
      if (Call && !Call->getDirectCallee() &&
          isFunctionPointer(Call->getCallee()->getType()))
        for (const Frame *In : Trace.contexts(*Call))
          if (const Expr *Address = hostAddress({Call->getCallee(), In}, Trace);
              Address && isReachedOnGpu(*Call, In, Trace))
            Found.push_back(pointerAt(Address, *Call));
    } else if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E)) {
      examineLaunch(*Launch, Trace, Found);
    } else if (const auto Algorithm =
                   Call ? algorithmOf(*Call) : std::nullopt) {
      examineAlgorithm(*Call, *Algorithm, Trace, Found);
    } else if (Call && calleeName(*E).starts_with("cudaMemcpyToSymbol") &&
               Call->getNumArgs() > 1) {
      examineUpload(*Call, Trace, Found);
    } else {
      examineVectorFromRange(*E, Trace, Found);
    }
  }
  return Found;
}

} // namespace thrust_tidy
