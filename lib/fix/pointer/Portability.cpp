#include "lib/fix/pointer/Portability.h"
#include "lib/analysis/lower/Sketch.h"
#include "lib/model/Names.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace thrust_tidy {

using Visited = llvm::SmallPtrSet<const FunctionDecl *, 8>;

static bool compilesForGpu(const FunctionDecl &F, Visited &Seen);

static bool compilesForGpu(const Stmt *S, Visited &Seen) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return true;
  const FunctionDecl *Callee = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    Callee = Call->getDirectCallee();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
    Callee = Construction->getConstructor();
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  const auto *Global = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (isa<CXXThrowExpr>(S) || (Callee && !compilesForGpu(*Callee, Seen)) ||
      (Global && Global->hasGlobalStorage() && !Name->isNonOdrUse() &&
       !Global->hasAttr<CUDADeviceAttr>() && !isLibrary(*Global)))
    return false;
  return llvm::all_of(S->children(), [&](const Stmt *Child) {
    return compilesForGpu(Child, Seen);
  });
}

static bool compilesForGpu(const FunctionDecl &F, Visited &Seen) {
  if (!Seen.insert(&F).second || !F.isUserProvided())
    return true;
  // Device code has overloads of its own for the C library.
  if (isLibrary(F))
    return runsOnDevice(F) || F.isExternC() || F.getBuiltinID() ||
           llvm::any_of(F.getTranslationUnitDecl()->lookup(F.getDeclName()),
                        [](const NamedDecl *Twin) {
                          return Twin->hasAttr<CUDADeviceAttr>() &&
                                 Twin->getIdentifier() &&
                                 Twin->getName() != "min" &&
                                 Twin->getName() != "max";
                        });
  const FunctionDecl *Code = flow::codeOf(F);
  return runsOnDevice(F) && Code && compilesForGpu(Code->getBody(), Seen);
}

/// Adds the functors in \p T, and the types of the elements that it points to.
static void collect(QualType T, bool IsFunctor,
                    SmallVectorImpl<QualType> &Functors,
                    SmallVectorImpl<QualType> &Elements) {
  const SmallVector<QualType> Parts = partsOf(T);
  for (const QualType Part : Parts)
    collect(Part, IsFunctor, Functors, Elements);
  if (!Parts.empty() || T.isNull())
    return;
  if (IsFunctor || T->isFunctionPointerType() || !callOperators(T).empty())
    Functors.push_back(T);
  else if (const QualType Element = flow::pointeeOf(T); !Element.isNull())
    Elements.push_back(Element);
}

static void collect(const CallExpr &Call, const AlgorithmCall &Model,
                    SmallVectorImpl<QualType> &Functors,
                    SmallVectorImpl<QualType> &Elements) {
  for (const AlgorithmCall::Iterator &It : Model.Iterators)
    collect(Call.getArg(It.Position)->getType(), false, Functors, Elements);
  for (const unsigned Position : Model.Callables)
    collect(Call.getArg(Position)->getType(), true, Functors, Elements);
}

/// Whether the operators that an algorithm may apply to \p Element are there.
static bool hasGpuOperators(QualType Element, Visited &Seen) {
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || isLibrary(*Class))
    return true;
  for (const CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->isDefaultConstructor() &&
        !compilesForGpu(*Constructor, Seen))
      return false;
  for (const OverloadedOperatorKind Kind :
       {OO_Less, OO_Greater, OO_EqualEqual, OO_Plus, OO_Minus, OO_Star})
    for (const DeclContext *Scope :
         {cast<DeclContext>(Class), Class->getEnclosingNamespaceContext()})
      for (const NamedDecl *Found : Scope->lookup(
               Class->getASTContext().DeclarationNames.getCXXOperatorName(
                   Kind))) {
        const FunctionDecl *F = Found->getAsFunction();
        const bool Applies =
            F && F->getNumParams() > 0 &&
            (Scope == Class || F->getParamDecl(0)
                                       ->getType()
                                       .getNonReferenceType()
                                       ->getAsCXXRecordDecl() == Class);
        if (Applies && !compilesForGpu(*F, Seen))
          return false;
      }
  return true;
}

static bool holdsOnly(const Analysis &Flow, const CallExpr &Call,
                      std::initializer_list<Space> Allowed) {
  return llvm::all_of(llvm::seq(Call.getNumArgs()), [&](unsigned Position) {
    const flow::Spaces Held = Flow.spacesAt(Call, Position, flow::FunctorLeaf);
    return Held.empty() || Held.within(Allowed);
  });
}

std::string whyNotOnGpu(EditContext &Context, const Analysis &Flow,
                        const CallExpr &Call, const AlgorithmCall &Model) {
  if (!Context.AST.getLangOpts().CUDA)
    return "the file is not compiled as CUDA";
  if (const FunctionDecl *Caller = Context.code().function(Call);
      Caller && runsOnDevice(*Caller))
    return "the call is also compiled for the GPU";
  SmallVector<QualType> Functors, Elements;
  collect(Call, Model, Functors, Elements);
  Visited Seen;
  for (const QualType T : Functors) {
    const SmallVector<const CXXMethodDecl *> Operators = callOperators(T);
    // Thrust's placeholders inherit theirs.
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    if (!Class || !T.isTriviallyCopyableType(Context.AST) ||
        !llvm::all_of(Operators, [&](const CXXMethodDecl *Operator) {
          return compilesForGpu(*Operator, Seen);
        }))
      return "its functor cannot run on the GPU";
  }
  if (!holdsOnly(Flow, Call, {Space::Device, Space::Managed, Space::Pinned}))
    return "its functor may point to host memory";
  for (const QualType T : Elements)
    if (!Model.isCopy() && (!T.isTriviallyCopyConstructibleType(Context.AST) ||
                            (Functors.empty() && !hasGpuOperators(T, Seen))))
      return "the operations of its elements cannot run on the GPU";
  return "";
}

std::string whyNotOnHost(const Analysis &Flow, const CallExpr &Call,
                         const AlgorithmCall &Model) {
  SmallVector<QualType> Functors, Elements;
  collect(Call, Model, Functors, Elements);
  for (const QualType T : Functors)
    if (!llvm::all_of(callOperators(T), [](const CXXMethodDecl *Operator) {
          return runsOnHost(*Operator);
        }))
      return "its functor cannot run on the host";
  return holdsOnly(Flow, Call, {Space::Host, Space::Managed, Space::Pinned})
             ? ""
             : "its functor may point to device memory";
}

} // namespace thrust_tidy
