#include "lib/fix/pointer/Portability.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/fix/device/CallOrder.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"

using namespace clang;

namespace thrust_tidy {

/// Adds the functors in \p T, and the types of the elements that it points to.
static void collect(QualType T, bool IsFunctor,
                    SmallVectorImpl<QualType> &Functors,
                    SmallVectorImpl<QualType> &Elements) {
  const SmallVector<QualType> Parts = partsOf(T);
  for (const QualType Part : Parts)
    collect(Part, IsFunctor, Functors, Elements);
  if (!Parts.empty() || T.isNull())
    return;
  if (!IsFunctor && !T->isFunctionPointerType() && callOperators(T).empty()) {
    if (const QualType Element = pointeeOf(T); !Element.isNull())
      Elements.push_back(Element);
    return;
  }
  Functors.push_back(T);
  // An adaptor, such as that of `not_fn`, calls the functor that it is made of.
  for (const TemplateArgument &Argument : templateArguments(T))
    if (Argument.getKind() == TemplateArgument::Type &&
        !callOperators(Argument.getAsType()).empty())
      collect(Argument.getAsType(), true, Functors, Elements);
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
static bool hasGpuOperators(QualType Element) {
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return true;
  if (isLibrary(*Class))
    return !StringRef(plainName(*Class)).starts_with("std::");
  for (const CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->isDefaultConstructor() && !compilesForGpu(*Constructor))
      return false;
  for (const OverloadedOperatorKind Kind :
       {OO_Equal, OO_Less, OO_Greater, OO_EqualEqual, OO_Plus, OO_Minus,
        OO_Star})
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
        if (Applies && !compilesForGpu(*F))
          return false;
      }
  return true;
}

static bool holdsOnly(const Analysis &Flow, const CallExpr &Call,
                      std::initializer_list<Space> Allowed) {
  return llvm::all_of(llvm::seq(Call.getNumArgs()), [&](unsigned Position) {
    const solve::Spaces Held =
        Flow.spacesAt(Call, Position, lower::FunctorLeaf);
    return Held.empty() || Held.within(Allowed);
  });
}

/// Why \p Call cannot run the functor \p T on the GPU; empty if it can.
static std::string objectionToFunctor(EditContext &Context,
                                      const CallExpr &Call, QualType T,
                                      bool InIterator) {
  // Thrust's placeholders inherit their operators.
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !T.isTriviallyCopyableType(Context.AST) ||
      !llvm::all_of(callOperators(T), [](const CXXMethodDecl *Operator) {
        return compilesForGpu(*Operator);
      }))
    return "its functor cannot run on the GPU";
  if (isHiddenFromGpu(T))
    return "nvcc sends no local or private type to the GPU";
  for (const Expr *Made : Context.code().constructions(*Class))
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Made);
        Lambda && isDeviceOnly(*Lambda) && !Lambda->hasExplicitResultType() &&
        (InIterator || queriesResult(algorithmOf(Call)->Name)))
      return "nvcc also needs the lambda's return type written";
  if (keepsState(Context, T))
    return "each thread would change its own copy of the functor";
  if (hasSideEffects(Context, T))
    return "its functor has effects whose order the GPU would not keep";
  return "";
}

/// Whether \p T is or holds an iterator of the standard library's own.
static bool hasStandardIterator(QualType T) {
  const std::string Name = plainName(T);
  return StringRef(Name).starts_with("std::") ||
         StringRef(Name).starts_with("__gnu_cxx::") ||
         llvm::any_of(partsOf(T), hasStandardIterator);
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
  for (const QualType T : Functors) {
    const bool InIterator = llvm::none_of(Model.Callables, [&](unsigned At) {
      return Context.AST.hasSameUnqualifiedType(Call.getArg(At)->getType(), T);
    });
    if (std::string Why = objectionToFunctor(Context, Call, T, InIterator);
        !Why.empty())
      return Why;
  }
  if (!holdsOnly(Flow, Call, {Space::Device, Space::Managed, Space::Pinned}))
    return "its functor may point to host memory";
  for (const QualType T : Elements) {
    if (isHiddenFromGpu(T))
      return "nvcc sends no local or private type to the GPU";
    if (!Model.isCopy() && (!T.isTriviallyCopyConstructibleType(Context.AST) ||
                            !hasGpuOperators(T)))
      return "the operations of its elements cannot run on the GPU";
  }
  for (const AlgorithmCall::Iterator &It : Model.Iterators)
    if (!Model.isCopy() &&
        hasStandardIterator(Call.getArg(It.Position)->getType()))
      return "the GPU cannot use an iterator of the standard library";
  if (mayDependOnGrouping(Context, Call, Model))
    return "the GPU would group the terms differently, which may change the "
           "result of its operator";
  if (shiftsInPlace(Flow.values(), Call, Model))
    return "its output overlaps its input";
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
