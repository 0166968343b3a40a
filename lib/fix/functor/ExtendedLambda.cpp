#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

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

/// nvcc names a lambda by the address of the function that holds it.
static bool mayHoldLambda(const FunctionDecl *F) {
  while (F && isLambdaCallOperator(F)) {
    if (cast<CXXMethodDecl>(F)->getParent()->isGenericLambda())
      return false;
    F = dyn_cast<FunctionDecl>(F->getParent()->getParent());
  }
  if (!F || isa<CXXConstructorDecl, CXXDestructorDecl>(F) ||
      F->getDeclaredReturnType()->getContainedDeducedType())
    return false;
  for (const Decl *D = F; isa<CXXRecordDecl>(D->getDeclContext());
       D = cast<Decl>(D->getDeclContext()))
    if (D->getAccess() != AS_public ||
        cast<CXXRecordDecl>(D->getDeclContext())->isLocalClass())
      return false;
  return true;
}

/// Whether Thrust derives a type from what the lambda returns.
static bool isResultQueried(const Journey &Trip) {
  return Trip.Packed || llvm::any_of(Trip.Runs, [](const Expr *Run) {
           const auto *Call = dyn_cast<CallExpr>(Run);
           const auto Algorithm = Call ? algorithmOf(*Call) : std::nullopt;
           const StringRef Name = Algorithm ? StringRef(Algorithm->Name) : "";
           return Name.ends_with("reduce") ||
                  (Name.contains("transform_") && Name.ends_with("scan"));
         });
}

void satisfyNvcc(EditBuilder &Edits, const LambdaExpr &Lambda,
                 const Journey &Trip) {
  const FunctionDecl *Function = Edits.context().code().function(Lambda);
  if (!isWrittenWith<CUDADeviceAttr>(Lambda))
    return Edits.refuse("the lambda is not marked '__device__'");
  if (!mayHoldLambda(Function))
    return Edits.refuse("nvcc allows no device lambda in this function");
  if (Lambda.isGenericLambda() && !isDeviceOnly(Lambda))
    return Edits.refuse("nvcc allows no generic '__host__ __device__' lambda");
  if (Lambda.hasExplicitResultType() || !isDeviceOnly(Lambda) ||
      !isResultQueried(Trip))
    return;
  QualType Result = Lambda.getCallOperator()->getReturnType();
  if (plainName(Result) == "thrust::device_reference")
    Result = typeArgument(Result, 0);
  if (!Result->isArithmeticType() || Result->isEnumeralType() ||
      Function->isTemplateInstantiation() || !Lambda.hasExplicitParameters())
    return Edits.refuse("nvcc also needs the lambda's return type written");
  Edits.insertBefore(
      Lambda.getBody()->getBeginLoc(),
      "-> " +
          Result.getCanonicalType().getUnqualifiedType().getAsString(
              Edits.context().AST.getPrintingPolicy()) +
          " ");
}

} // namespace thrust_tidy
