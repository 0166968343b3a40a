#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/TypeNames.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

template <typename Attribute> static bool isWrittenWith(const LambdaExpr &L) {
  const auto *Found = L.getCallOperator()->getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

bool isDeviceOnly(const LambdaExpr &Lambda) {
  return isWrittenWith<CUDADeviceAttr>(Lambda) &&
         !isWrittenWith<CUDAHostAttr>(Lambda);
}

/// Whether nvcc can write the instantiation \p F from outside it.
static bool hasNameableArguments(const FunctionDecl &F) {
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate();
  return !Template ||
         (llvm::all_of(*Template->getTemplateParameters(),
                       [](const NamedDecl *P) { return P->getIdentifier(); }) &&
          !hasHiddenArgument(F.getTemplateSpecializationArgs()->asArray()));
}

bool mayHoldDeviceLambda(const FunctionDecl *F) {
  while (F && isLambdaCallOperator(F)) {
    if (cast<CXXMethodDecl>(F)->getParent()->isGenericLambda())
      return false;
    F = dyn_cast<FunctionDecl>(F->getParent()->getParent());
  }
  if (!F || isa<CXXConstructorDecl, CXXDestructorDecl>(F) ||
      F->getDeclaredReturnType()->getContainedDeducedType() ||
      !hasNameableArguments(*F))
    return false;
  for (const Decl *D = F; isa<CXXRecordDecl>(D->getDeclContext());
       D = cast<Decl>(D->getDeclContext()))
    if (D->getAccess() != AS_public ||
        cast<CXXRecordDecl>(D->getDeclContext())->isLocalClass())
      return false;
  return true;
}

bool capturesHiddenType(const LambdaExpr &Lambda) {
  return llvm::any_of(
      Lambda.getLambdaClass()->fields(),
      [](const FieldDecl *Field) { return isHiddenFromGpu(Field->getType()); });
}

bool hasIfConstexpr(EditContext &Context, const LambdaExpr &Lambda) {
  return llvm::any_of(
      wordsReachedFrom(Context, Lambda.getBody()->getSourceRange()),
      [](const TokenRun &W) {
        return W.text() == "if" && W.after() == "constexpr";
      });
}

bool queriesResult(StringRef Name) {
  return Name.ends_with("reduce") || Name.ends_with("inner_product") ||
         (Name.contains("transform_") && Name.ends_with("scan"));
}

void satisfyNvcc(EditBuilder &Edits, const LambdaExpr &Lambda,
                 const FunctorUses &Usage) {
  const FunctionDecl *Function = Edits.context().code().function(Lambda);
  if (!isWrittenWith<CUDADeviceAttr>(Lambda))
    return Edits.refuse("the lambda is not marked '__device__'");
  if (!mayHoldDeviceLambda(Function))
    return Edits.refuse("nvcc allows no device lambda in this function");
  if (Lambda.isGenericLambda() && !isDeviceOnly(Lambda))
    return Edits.refuse("nvcc allows no generic '__host__ __device__' lambda");
  if (!isDeviceOnly(Lambda) &&
      llvm::any_of(Lambda.captures(), [&](const LambdaCapture &Capture) {
        return Lambda.isInitCapture(&Capture);
      }))
    return Edits.refuse("nvcc allows no capture with an initialiser in a "
                        "'__host__ __device__' lambda");
  if (Lambda.hasExplicitResultType() || !isDeviceOnly(Lambda) ||
      !Usage.QueriesResult)
    return;
  QualType Result = Lambda.getCallOperator()->getReturnType();
  if (plainName(Result) == "thrust::device_reference")
    Result = typeArgument(Result, 0);
  if (!Result->isArithmeticType() || Result->isEnumeralType() ||
      Function->isTemplateInstantiation() || !Lambda.hasExplicitParameters())
    return Edits.refuse("nvcc also needs the lambda's return type written");
  Edits.insertBefore(
      Lambda.getBody()->getBeginLoc(),
      "-> " + spellType(Result, Lambda.getBody(), Lambda, Edits) + " ");
}

} // namespace thrust_tidy
