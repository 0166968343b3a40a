#include "lib/fix/device/HostMarks.h"
#include "lib/fix/EditBuilder.h"
#include "lib/fix/Mentions.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Symbols.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p S is something that only device code may have.
static bool needsGpu(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return Variable->hasGlobalStorage() &&
             (!symbolSpace(*Variable).empty() ||
              !Variable->getType()->isArithmeticType() ||
              Variable->hasAttr<CUDASharedAttr>());
  const FunctionDecl *Callee = calleeOf(S);
  // The C library's functions have an overload for each side.
  return isa<AsmStmt, RecoveryExpr>(S) || (isa<CallExpr>(S) && !Callee) ||
         (Callee && !runsOnHost(*Callee) &&
          !(Callee->getIdentifier() &&
            llvm::any_of(
                Callee->getTranslationUnitDecl()->lookup(Callee->getDeclName()),
                [](const NamedDecl *Other) {
                  const FunctionDecl *F = Other->getAsFunction();
                  return F && F->getBuiltinID() != 0 && runsOnHost(*F);
                })));
}

Repair markForHost(EditContext &Context, const DeviceCallable &Found) {
  EditBuilder Edits(Context);
  const CXXRecordDecl &Class = *Found.Functor->getAsCXXRecordDecl();
  if (!Found.HasHostRanges ||
      llvm::any_of(Class.fields(), [](const FieldDecl *F) {
        return !F->getType()->getBaseElementTypeUnsafe()->isArithmeticType();
      }))
    Edits.refuse("the host may not reach its data");
  if (Class.isGenericLambda() ||
      (Class.isLambda() &&
       llvm::any_of(Class.captures(), [](const LambdaCapture &C) {
         return C.capturesVariable() && C.getCapturedVar()->isInitCapture();
       })))
    Edits.refuse("nvcc does not allow this lambda on both sides");
  for (const FunctionDecl *Operator : callOperators(Found.Functor)) {
    const FunctionDecl *Pattern = Operator->getTemplateInstantiationPattern();
    const FunctionDecl *Written = Pattern ? Pattern : Operator;
    if (!Written->hasBody() || findIn(Written->getBody(), needsGpu))
      Edits.refuse("its body may use what only the GPU has");
    for (const FunctionDecl *Declared : Written->redecls())
      if (const auto *Mark = Declared->getAttr<CUDADeviceAttr>();
          Mark && !Mark->isInherited()) {
        const TokenRun Word(Context.Files,
                            Context.SM.getFileLoc(Mark->getLocation()));
        if (Word.text() != "__device__")
          Edits.refuse("the code is in a macro");
        Edits.wrap(Word.range(), "__host__ ", "");
      }
  }
  return Edits.finish("mark it '__host__ __device__'");
}

} // namespace thrust_tidy
