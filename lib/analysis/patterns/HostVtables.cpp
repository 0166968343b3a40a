#include "lib/analysis/patterns/HostCallables.h"
#include "lib/source/Syntax.h"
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
static QualType builtOnHost(ir::TermId Pointer, bool OnlyInSharedMemory,
                            Values &Known) {
  QualType Oldest;
  for (const ir::TermId Id : lineageOf(Pointer, Known.Terms)) {
    const ir::Term &T = Known.Terms[Id];
    // Plain `new` gives host memory, which is another mistake in a kernel.
    if (const auto *New = dyn_cast_or_null<CXXNewExpr>(Known.exprAt(T.Node));
        New && T.Is != ir::Term::Typed)
      return !OnlyInSharedMemory || New->getNumPlacementArgs() > 0 ||
                     isa_and_nonnull<CXXMethodDecl>(New->getOperatorNew())
                 ? New->getAllocatedType()
                 : QualType();
    if (T.Is == ir::Term::Typed &&
        polymorphicClass(Known.Whole.Types.original(ir::TypeId(T.Id))))
      Oldest = Known.Whole.Types.original(ir::TypeId(T.Id));
  }
  if (!OnlyInSharedMemory)
    return Oldest;
  for (const CXXNewExpr *New : all<CXXNewExpr>(Known.Code))
    if (New->getNumPlacementArgs() == 1 &&
        Known.Terms.isEqual(Known.value(*New->getPlacementArg(0)), Pointer))
      return New->getAllocatedType();
  return {};
}

std::vector<HostCallable> findHostVtables(Values &Known) {
  std::vector<HostCallable> Found;
  const std::vector<const CXXMemberCallExpr *> Calls = virtualCalls(Known.Code);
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
  for (const CallExpr *Call : all<CallExpr>(Known.Code)) {
    if (isDeviceCode(*Call, Known.Code))
      continue;
    if (isa<CUDAKernelCallExpr>(Call)) {
      for (const Expr *Argument : Call->arguments())
        if (polymorphicClass(Argument->getType()))
          Add(Argument, Argument->getType()->isPointerType()
                            ? builtOnHost(Known.value(*Argument), true, Known)
                            : Argument->getType());
      continue;
    }
    const Signature *Roles = Known.signatureOf(*Call);
    constexpr int64_t HostToDevice = 1;
    if (!Roles || !Roles->find(Role::Source) || !Roles->find(Role::Kind) ||
        Known.evaluate(*Call->getArg(*Roles->find(Role::Kind))) != HostToDevice)
      continue;
    const Expr *Source = Call->getArg(*Roles->find(Role::Source));
    Known.search(*Call, [&](solve::Context At) {
      Add(Source, builtOnHost(Known.value(At, *Source), false, Known));
      return false;
    });
  }
  return Found;
}

} // namespace thrust_tidy
