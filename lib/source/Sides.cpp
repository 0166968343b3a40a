#include "lib/source/Sides.h"
#include "lib/source/Lexing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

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

bool isHostEntry(const FunctionDecl &F) {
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

bool isConditional(const FunctionDecl &F) {
  const ASTContext &AST = F.getASTContext();
  const StringRef Text =
      textOf(expandedCharactersOf(F.getBody()->getSourceRange(), AST), AST);
  return Text.contains("#if") || Text.contains("__CUDA_ARCH__") ||
         Text.contains("NV_IF") || Text.contains("NV_DISPATCH");
}

} // namespace thrust_tidy
