#include "lib/fix/kernel/KernelParams.h"
#include "lib/analysis/Functors.h"
#include "lib/fix/kernel/LaunchSites.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace thrust_tidy {

/// The containers among the members of \p T, at any depth. A template's
/// functors have their own check.
static void findMembers(QualType T, bool InTemplate,
                        SmallVectorImpl<const FieldDecl *> &Found) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl() ||
      isLibrary(*Class))
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    findMembers(Base.getType(), InTemplate, Found);
  for (const FieldDecl *Field : Class->fields())
    if (containerOf(Field->getType().getNonReferenceType()))
      Found.push_back(Field);
    else if (!InTemplate || !heldFunctor(*Field))
      findMembers(Field->getType(), InTemplate, Found);
}

/// Whether \p Kernel, or a device function that it names, names \p Field.
/// The text decides, since the statement may be dropped.
static bool reaches(EditContext &Context, const FunctionDecl &Kernel,
                    const FieldDecl &Field) {
  const auto IsOwnMethod = [&](const FunctionDecl *F) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    return Method && Method->getParent()->getLocation() ==
                         Field.getParent()->getLocation();
  };
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(&Kernel);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const FunctionDecl &F = *Reached[I];
    if (!F.doesThisDeclarationHaveABody() || !F.getBody())
      continue;
    const SourceRange Body = F.getBody()->getSourceRange();
    if (IsOwnMethod(&F) && !mentionsOf(Context, Field, Body).empty())
      return true;
    llvm::StringSet<> Names;
    for (const TokenRun &Name : wordsReachedFrom(Context, Body)) {
      if (Name.text() == Field.getName() && Name.after() != "(" &&
          (Name.before() == "." || Name.before() == "->"))
        return true;
      Names.insert(Name.text());
    }
    for (const FunctionDecl *Callee : Context.code().functions())
      if (Callee->hasAttr<CUDADeviceAttr>() &&
          (Callee->getIdentifier()
               ? Names.contains(Callee->getName())
               : llvm::any_of(Context.code().uses(*Callee), [&](const Expr *E) {
                   return contains(Context.SM, Body, E->getExprLoc());
                 })))
        Reached.insert(Callee);
  }
  return false;
}

/// Whether some launch passes an object in host memory, or its address, for \p
/// Index.
static bool getsHostObject(EditContext &Context, const FunctionDecl &Kernel,
                           unsigned Index, bool IsPointer) {
  const std::vector<Launch> Launches =
      mentionsOfKernel(Context, Kernel).Launches;
  for (const Launch &Call : Launches) {
    if (Index < Call.Arguments.size() &&
        !Context.analysis()->acceptsHostMemory() &&
        pointeesAt(Context, Launches, Call, Index, IsPointer)
            .In.within({Space::Host}))
      return true;
    const Expr *Value =
        Index < Call.Arguments.size() ? Call.Arguments[Index].Value : nullptr;
    if (const auto *Address = dyn_cast_or_null<UnaryOperator>(Value);
        Address && Address->getOpcode() == UO_AddrOf)
      Value = &asWritten(*Address->getSubExpr());
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(Value);
    if (Name && Name->getDecl()->getType()->isRecordType() &&
        !Name->getDecl()->hasAttr<CUDADeviceAttr>())
      return true;
  }
  return false;
}

static bool isFunctor(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         !Class
              ->lookup(
                  Class->getASTContext().DeclarationNames.getCXXOperatorName(
                      OO_Call))
              .empty();
}

/// What the parameter \p Index reaches if its type is \p T.
static std::optional<ContainerParam> reachedThrough(EditContext &Context,
                                                    const FunctionDecl &Kernel,
                                                    unsigned Index,
                                                    QualType T) {
  const QualType Object = heldType(T);
  SmallVector<const FieldDecl *> Members;
  if (containerOf(Object))
    Members.push_back(nullptr);
  else if (!isFunctor(Object) ||
           !Kernel.getParamDecl(Index)->getType()->isDependentType())
    findMembers(Object, Kernel.isTemplated() && T->isRecordType(), Members);
  for (const FieldDecl *Member : Members) {
    const QualType Vector =
        Member ? Member->getType().getNonReferenceType() : Object;
    if (Member && !reaches(Context, Kernel, *Member))
      continue;
    // An object in managed memory can own elements that the GPU can reach.
    const Space Elements = containerOf(Vector)->Elements;
    const bool Indirect = T->isReferenceType() || T->isPointerType();
    const bool MayWork = Elements != Space::Host &&
                         (Elements != Space::Device || (Member && Indirect));
    if (!MayWork ||
        (Indirect ? getsHostObject(Context, Kernel, Index, T->isPointerType())
                  : !Member && Elements != Space::Unknown))
      return ContainerParam{Index, Vector, Member};
  }
  return std::nullopt;
}

std::vector<ContainerParam> containerParams(EditContext &Context,
                                            const FunctionDecl &Kernel) {
  SmallVector<const FunctionDecl *> Forms{&Kernel};
  if (const FunctionTemplateDecl *T = Kernel.getDescribedFunctionTemplate())
    for (const FunctionDecl *Instance : T->specializations())
      if (Instance->isTemplateInstantiation() &&
          Instance->getNumParams() == Kernel.getNumParams() &&
          !Context.code().uses(*Instance).empty())
        Forms.push_back(Instance);
  std::vector<ContainerParam> Result;
  for (unsigned Index = 0; Index < Kernel.getNumParams(); ++Index)
    for (const FunctionDecl *Form : Forms)
      if (const std::optional<ContainerParam> Found = reachedThrough(
              Context, Kernel, Index, Form->getParamDecl(Index)->getType())) {
        Result.push_back(*Found);
        break;
      }
  return Result;
}

} // namespace thrust_tidy
