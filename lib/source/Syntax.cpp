#include "lib/source/Syntax.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thrust_tidy {

bool isInPattern(const Stmt &S, const UserCode &Code) {
  if (const FunctionDecl *F = Code.function(S))
    return F->isDependentContext();
  const auto *E = dyn_cast<Expr>(&S);
  return E && E->isInstantiationDependent();
}

const Stmt *findIn(const Stmt *Root,
                   llvm::function_ref<bool(const Stmt &)> Test) {
  SmallVector<const Stmt *> Pending{Root};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    if (Test(*S))
      return S;
    const size_t First = Pending.size();
    llvm::append_range(Pending, S->children());
    std::reverse(Pending.begin() + First, Pending.end());
  }
  return nullptr;
}

bool encloses(const Stmt *Outer, const Stmt &Inner, const UserCode &Code) {
  for (const Stmt *S = &Inner; S; S = Code.parent(*S))
    if (S == Outer)
      return true;
  return false;
}

const Stmt *consumer(const Expr &E, const UserCode &Code) {
  return Code.parent(Code.outermost(E));
}

bool isLoop(const Stmt &S) {
  // Macros wrap their statements in do-while(0).
  if (const auto *Do = dyn_cast<DoStmt>(&S))
    return !isa<IntegerLiteral, CXXBoolLiteralExpr>(asWritten(*Do->getCond()));
  return isa<ForStmt, WhileStmt, CXXForRangeStmt>(S);
}

bool jumpsAway(const Stmt *S) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return !Block->body_empty() && jumpsAway(Block->body_back());
  if (const auto *E = dyn_cast_or_null<Expr>(S)) {
    const FunctionDecl *Callee = calleeOf(asWritten(*E));
    return isa<CXXThrowExpr>(asWritten(*E)) || (Callee && Callee->isNoReturn());
  }
  return isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt>(S);
}

const ValueDecl *declarationOf(const Expr &E) {
  const Expr &Written = asWritten(E);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Written))
    return Name->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(&Written))
    return Member->getMemberDecl();
  return nullptr;
}

const FunctionDecl *calleeOf(const Stmt &Call) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Call))
    return Construction->getConstructor();
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  return Plain ? Plain->getDirectCallee() : nullptr;
}

StringRef calleeName(const Stmt &S) {
  const FunctionDecl *Callee = calleeOf(S);
  return Callee && Callee->getIdentifier() ? Callee->getName() : "";
}

ArrayRef<const Expr *> argumentsOf(const Stmt &Call) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Call))
    return {Construction->getArgs(), Construction->getNumArgs()};
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  if (!Plain)
    return {};
  const bool HasObject = isa<CXXOperatorCallExpr>(Plain) &&
                         isa_and_nonnull<CXXMethodDecl>(calleeOf(Call));
  return ArrayRef(Plain->getArgs(), Plain->getNumArgs()).drop_front(HasObject);
}

const ParmVarDecl *parameterFor(const Stmt &Call, const Expr &Argument) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee || isLibrary(*Callee) || !Callee->hasBody(Callee))
    return nullptr;
  for (const auto [Given, Parameter] :
       llvm::zip(argumentsOf(Call), Callee->parameters()))
    if (Given == &Argument)
      return Parameter;
  return nullptr;
}

std::vector<const Expr *> callsOf(const FunctionDecl &F, const UserCode &Code) {
  std::vector<const Expr *> Calls;
  const auto Add = [&](const Stmt *Call) {
    if (Call && declaresSameEntity(calleeOf(*Call), &F) &&
        !isInPattern(*Call, Code))
      Calls.push_back(cast<Expr>(Call));
  };
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    llvm::for_each(Code.constructions(*Constructor->getParent()), Add);
  for (const Expr *Name : Code.uses(F))
    Add(consumer(*Name, Code));
  return Calls;
}

bool isMarkedForDevice(const FunctionDecl &F) {
  return llvm::any_of(F.redecls(), [](const FunctionDecl *D) {
    return llvm::any_of(D->attrs(), [](const Attr *A) {
      return isa<CUDADeviceAttr, CUDAGlobalAttr>(A) && !A->isImplicit();
    });
  });
}

bool isDeviceCode(const Stmt &S, const UserCode &Code) {
  for (const FunctionDecl *F = Code.function(S); F;) {
    if (isMarkedForDevice(*F))
      return true;
    F = isLambdaCallOperator(F)
            ? dyn_cast_or_null<FunctionDecl>(F->getParentFunctionOrMethod())
            : nullptr;
  }
  return false;
}

} // namespace thrust_tidy
