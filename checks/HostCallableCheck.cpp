#include "checks/HostCallableCheck.h"
#include "lib/analysis/patterns/HostCallables.h"
#include "lib/fix/EditBuilder.h"
#include "lib/fix/device/CallOrder.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {

using CallableFault = HostCallable::Kind;

static constexpr StringRef BothSides = "__host__ __device__";

static void markLambda(const LambdaExpr &Lambda, EditBuilder &Edits) {
  const UserCode &Code = Edits.context().code();
  if (Lambda.isGenericLambda() || !mayHoldDeviceLambda(Code.function(Lambda)) ||
      Lambda.getCaptureDefault() == LCD_ByRef || capturesHiddenType(Lambda) ||
      (Lambda.getCaptureDefault() == LCD_ByCopy &&
       hasIfConstexpr(Edits.context(), Lambda)) ||
      llvm::any_of(Lambda.captures(), [&](const LambdaCapture &C) {
        return C.getCaptureKind() != LCK_ByCopy || Lambda.isInitCapture(&C);
      }))
    Edits.refuse("nvcc does not allow this lambda on the device");
  if (llvm::none_of(Code.functions(), [](const FunctionDecl *F) {
        return isLambdaCallOperator(F) && isMarkedForDevice(*F);
      }))
    Edits.refuse(
        "nvcc would need '--extended-lambda', which no other lambda here does");
  Edits.insertAfter(Lambda.getIntroducerRange(), " " + BothSides + " ");
}

static Repair markForDevice(QualType Functor, EditContext &Context) {
  EditBuilder Edits(Context);
  const CXXRecordDecl &Class = *Functor->getAsCXXRecordDecl();
  // What a pointer or a member object reaches may be on the host.
  if (llvm::any_of(Class.fields(), [](const FieldDecl *F) {
        return !F->getType()->getBaseElementTypeUnsafe()->isArithmeticType();
      }))
    Edits.markUnsafe();
  if (!Functor.isTriviallyCopyableType(Context.AST))
    Edits.refuse("the functor cannot be copied to the device");
  if (!Class.isLambda() && isHiddenFromGpu(Functor))
    Edits.refuse("nvcc sends no local or private type to the GPU");
  if (keepsState(Context, Functor))
    Edits.refuse("each thread would change its own copy of the functor");
  for (const FunctionDecl *Operator : callOperators(Functor)) {
    const FunctionDecl *Pattern = Operator->getTemplateInstantiationPattern();
    const FunctionDecl *Written = Pattern ? Pattern : Operator;
    if (!Written->hasBody())
      Edits.refuse("its body is not in sight");
    else if (!bodyCompilesForGpu(*Operator) ||
             Written->hasAttr<CUDAHostAttr>() != isLambdaCallOperator(Written))
      Edits.refuse("its body may use what only the host has");
    if (!Class.isLambda())
      for (const FunctionDecl *Declared : Written->redecls())
        Edits.insertBefore(Declared->getInnerLocStart(), BothSides + " ");
  }
  for (const Expr *Made : Context.code().constructions(Class))
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Made))
      markLambda(*Lambda, Edits);
  return Edits.finish("mark it '" + BothSides + "'");
}

static Warning word(const HostCallable &Found, EditContext &Context) {
  Warning W{Found.At->getBeginLoc()};
  const SourceLocation Declared = Found.Function->getLocation();
  if (Found.Is == CallableFault::Pointer) {
    W.Text = "host code takes the address of " + quoted(Found.Function) +
             ", but the GPU calls it";
    W.Fix.Advice = "pass a functor, or take the address in device code";
  } else if (Found.Is == CallableFault::Vtable) {
    W.Text =
        quoted(Found.Class, Context.AST) +
        " is built on the host, so the GPU cannot call its virtual function " +
        quoted(Found.Function);
    W.Fix.Advice = "construct the object in a kernel, with placement 'new'";
  } else if (isLibrary(*Found.Function)) {
    W.Text = "the GPU cannot call a 'std::function'";
    W.Fix.Advice = "pass the functor that it holds";
  } else {
    W.Text = (isLambdaCallOperator(Found.Function)
                  ? "the lambda"
                  : quoted(Found.Class, Context.AST)) +
             " can be called only on the host, but runs on the GPU";
    W.Notes.push_back(
        {Declared, "the call operator is not marked '__device__'"});
    W.Fix = markForDevice(Found.Class, Context);
  }
  const bool IsLibrary =
      calleeOf(*Found.Runner) && isLibrary(*calleeOf(*Found.Runner));
  W.Notes.push_back({Found.Runner->getBeginLoc(),
                     IsLibrary
                         ? quotedCallee(*Found.Runner) + " takes it to the GPU"
                         : "called on the GPU here"});
  W.Explains = {Found.At->getSourceRange(), Found.Runner->getSourceRange()};
  return W;
}

void HostCallableCheck::inspect(const Analysis &Flow) {
  // A functor that lacks its marks is one bug, wherever it is used.
  for (const HostCallable &Found : findHostCallables(Flow.values()))
    add(word(Found, edits()),
        Found.Is == CallableFault::Functor && !isLibrary(*Found.Function)
            ? Found.Function->getLocation()
            : SourceLocation());
  for (const HostCallable &Found : findHostVtables(Flow.values()))
    add(word(Found, edits()), Found.Class->getAsRecordDecl()->getLocation());
}

} // namespace thrust_tidy
