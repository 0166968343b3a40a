#include "lib/analysis/defects/HostCallables.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {

static const CXXRecordDecl *polymorphicClass(QualType T) {
  if (T->isPointerType())
    T = T->getPointeeType();
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isPolymorphic() ? Class
                                                                   : nullptr;
}

static bool isRelated(const CXXRecordDecl &A, const CXXRecordDecl *B) {
  return B && (declaresSameEntity(&A, B) || A.isDerivedFrom(B) ||
               B->isDerivedFrom(&A));
}

/// The calls in device code that go through a vtable, unless device code builds
/// such objects too: then a call may be meant for those alone.
static std::vector<const CXXMemberCallExpr *>
virtualCalls(const UserCode &Code) {
  std::vector<const CXXMemberCallExpr *> Calls;
  for (const CXXMemberCallExpr *Call : all<CXXMemberCallExpr>(Code)) {
    CXXMethodDecl *Method = Call->getMethodDecl();
    const auto *Member =
        dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParens());
    if (Method && Method->isVirtual() && Member && !Member->hasQualifier() &&
        isDeviceCode(*Call, Code) &&
        !Code.function(*Call)->hasAttr<CUDAHostAttr>() &&
        !Method->getDevirtualizedMethod(Member->getBase(), false))
      Calls.push_back(Call);
  }
  if (Calls.empty())
    return Calls;
  for (const CXXConstructExpr *Made : all<CXXConstructExpr>(Code))
    if (const CXXRecordDecl *Class = polymorphicClass(Made->getType());
        Class && isDeviceCode(*Made, Code) &&
        Made->getConstructionKind() == CXXConstructionKind::Complete)
      llvm::erase_if(Calls, [&](const CXXMemberCallExpr *Call) {
        return isRelated(*Class, Call->getMethodDecl()->getParent());
      });
  return Calls;
}

/// The type of the object that host code built, and that \p Pointer points to.
static QualType builtOnHost(Value Pointer, bool OnlyInSharedMemory,
                            Tracer &Trace) {
  const Value Source = Trace.source(Pointer);
  // Plain `new` gives host memory, which is another mistake in a kernel.
  if (const auto *New = Source.as<CXXNewExpr>())
    return !OnlyInSharedMemory || New->getNumPlacementArgs() > 0 ||
                   isa_and_nonnull<CXXMethodDecl>(New->getOperatorNew())
               ? New->getAllocatedType()
               : QualType();
  if (OnlyInSharedMemory) {
    const ValueDecl *Named = declarationOf(*Pointer.E);
    for (const CXXNewExpr *New : all<CXXNewExpr>(Trace.Code))
      if (Named && New->getNumPlacementArgs() == 1 &&
          declarationOf(*New->getPlacementArg(0)->IgnoreParenCasts()) == Named)
        return New->getAllocatedType();
    return {};
  }
  const SmallVector<Value> Steps = Trace.path(Pointer);
  for (const Value Step : llvm::reverse(Steps))
    if (polymorphicClass(Step.E->getType()))
      return QualType(Step.E->getType()->getPointeeOrArrayElementType(), 0);
  return {};
}

std::vector<HostCallable> findHostVtables(Tracer &Trace) {
  std::vector<HostCallable> Found;
  const std::vector<const CXXMemberCallExpr *> Calls = virtualCalls(Trace.Code);
  if (Calls.empty())
    return Found;
  const auto Add = [&](const Expr *At, QualType T) {
    const CXXRecordDecl *Class =
        T.isNull() || T->isPointerType() ? nullptr : polymorphicClass(T);
    for (const CXXMemberCallExpr *Call : Calls)
      if (Class && isRelated(*Class, Call->getMethodDecl()->getParent()))
        return Found.push_back(
            {HostCallable::Kind::Vtable, At, Call, Call->getMethodDecl(), T});
  };
  for (const CallExpr *Call : all<CallExpr>(Trace.Code)) {
    if (isDeviceCode(*Call, Trace.Code))
      continue;
    if (isa<CUDAKernelCallExpr>(Call)) {
      for (const Expr *Argument : Call->arguments())
        if (polymorphicClass(Argument->getType()))
          Add(Argument, Argument->getType()->isPointerType()
                            ? builtOnHost({Argument}, true, Trace)
                            : Argument->getType());
      continue;
    }
    const std::optional<Signature> Known = Trace.signatureOf(*Call);
    if (!Known || !Known->find(Role::Source) || !Known->find(Role::Kind))
      continue;
    const Expr *Source = Call->getArg(*Known->find(Role::Source));
    constexpr int64_t HostToDevice = 1;
    if (evaluate({Call->getArg(*Known->find(Role::Kind))}, Trace) !=
        HostToDevice)
      continue;
    for (const Frame *In : Trace.contexts(*Call))
      Add(Source, builtOnHost({Source, In}, false, Trace));
  }
  return Found;
}

} // namespace thrust_tidy
