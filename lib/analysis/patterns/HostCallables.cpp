#include "lib/analysis/patterns/HostCallables.h"
#include "lib/analysis/rules/Census.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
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

/// The expression of type \p T from which the iterator \p Whole is written to
/// be built.
static const Expr *findPart(const Expr &Whole, QualType T,
                            const ASTContext &AST, unsigned Depth = 0) {
  const Expr *Made = &asWritten(*asWritten(Whole).IgnoreParenCasts());
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(*Made));
      Variable && Variable->getInit() && Depth < 6)
    return findPart(*Variable->getInit(), T, AST, Depth + 1);
  for (const Expr *Argument : argumentsOf(*Made)) {
    if (AST.hasSameUnqualifiedType(Argument->getType(), T))
      return Argument;
    if (const Expr *Part = findPart(*Argument, T, AST, Depth + 1))
      return Part;
  }
  return nullptr;
}

/// Examines \p T, which is the type of \p Argument or of a part of it.
static void examine(const Expr &Argument, QualType T, bool IsCallable,
                    const Expr &Runner, const UserCode &Code,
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
          Runner, Code, Found);
  const CXXMethodDecl *Operator = IsCallable ? hostOnlyOperator(T) : nullptr;
  if (!Operator)
    return;
  const Expr *At = Code.AST.hasSameUnqualifiedType(Argument.getType(), T)
                       ? nullptr
                       : findPart(Argument, T, Code.AST);
  Found.push_back(
      {CallableFault::Functor, At ? At : &Argument, &Runner, Operator, T});
}

/// A copy evaluates each iterator in that iterator's own system.
static void examineAlgorithm(const CallExpr &Call,
                             const AlgorithmCall &Algorithm,
                             const UserCode &Code,
                             std::vector<HostCallable> &Found) {
  for (const AlgorithmCall::Iterator &It : Algorithm.Iterators)
    if (!It.IsEnd &&
        (Algorithm.runsOnGpu() ||
         (Algorithm.Runs == System::Mixed && It.Selects == System::Device)))
      examine(*Call.getArg(It.Position), Call.getArg(It.Position)->getType(),
              false, Call, Code, Found);
  if (Algorithm.runsOnGpu())
    for (const unsigned Position : Algorithm.Callables)
      examine(*Call.getArg(Position), Call.getArg(Position)->getType(), true,
              Call, Code, Found);
}

static void examineVectorFromRange(const Expr &Call, const UserCode &Code,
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
    examine(First, First.getType(), false, Call, Code, Found);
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

static void examineLaunch(const CUDAKernelCallExpr &Launch,
                          const UserCode &Code,
                          std::vector<HostCallable> &Found) {
  for (const auto [Index, Argument] : llvm::enumerate(argumentsOf(Launch)))
    if (const CXXMethodDecl *Operator = hostOnlyOperator(Argument->getType()))
      if (const Expr *Call =
              callOfParameter(Launch.getDirectCallee(), Index, Code))
        Found.push_back({CallableFault::Functor, Argument, Call, Operator,
                         Argument->getType()});
}

/// The functions that the GPU calls by an address that host code has taken.
static void examinePointers(Values &Known, std::vector<HostCallable> &Found) {
  Known.Program.forEach<ir::Use>(
      [&](const ir::Use &F, const solve::Solution &Inside, unsigned /*Block*/) {
        if (F.Kind != ir::UseKind::Invoke)
          return;
        Known.Program.search(Inside, [&](solve::Context At) {
          const Expr *Address = Known.exprAt(
              rules::originOf(Known.Program.term(At, F.Pointer), Known.Terms));
          const auto *Function =
              Address ? dyn_cast_or_null<FunctionDecl>(declarationOf(*Address))
                      : nullptr;
          // Outside functions, it may initialise a variable on the device.
          if (Function && !Function->hasAttr<CUDAGlobalAttr>() &&
              Known.Code.function(*Address) &&
              !isDeviceCode(*Address, Known.Code))
            Found.push_back({CallableFault::Pointer, Address,
                             Known.exprAt(F.Node), Function});
          return Function != nullptr;
        });
      });
}

std::vector<HostCallable> findHostCallables(Values &Known) {
  const UserCode &Code = Known.Code;
  std::vector<HostCallable> Found;
  if (!Code.AST.getLangOpts().CUDA)
    return Found;
  for (const Expr *E : all<Expr>(Code)) {
    if (!isa<CallExpr, CXXConstructExpr>(E) || isDeviceCode(*E, Code))
      continue;
    const auto *Call = dyn_cast<CallExpr>(E);
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
      examineLaunch(*Launch, Code, Found);
    else if (const auto Algorithm = Call ? algorithmOf(*Call) : std::nullopt)
      examineAlgorithm(*Call, *Algorithm, Code, Found);
    else
      examineVectorFromRange(*E, Code, Found);
  }
  examinePointers(Known, Found);
  return Found;
}

} // namespace thrust_tidy
