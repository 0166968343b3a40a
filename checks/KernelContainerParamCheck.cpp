#include "checks/KernelContainerParamCheck.h"
#include "lib/fix/kernel/Arguments.h"
#include "lib/fix/kernel/KernelRepair.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {

static std::string nameOf(const ParmVarDecl &Param) {
  return Param.getIdentifier()
             ? "'" + Param.getNameAsString() + "'"
             : std::to_string(Param.getFunctionScopeIndex() + 1);
}

static std::string describe(const ParmVarDecl &Param, const ContainerParam &P) {
  const Container Held = *containerOf(P.Vector);
  const QualType T = Param.getType();
  const std::string Verb =
      P.Member ? "reaches the member '" + P.Member->getNameAsString() + "', a"
      : T->isPointerType()   ? "points to a"
      : T->isReferenceType() ? "refers to a"
                             : "is a";
  return "kernel parameter " + nameOf(Param) + " " + Verb + " '" + Held.Name +
         (Held.Elements == Space::Host
              ? "', whose elements are in host memory"
              : "', which is a host object even though its elements are not");
}

void KernelContainerParamCheck::inspectParameters(const FunctionDecl &Kernel) {
  EditContext &Context = edits();
  const std::vector<ContainerParam> Params = containerParams(Context, Kernel);
  if (Params.empty())
    return;
  const KernelMentions Mentions = mentionsOfKernel(Context, Kernel);
  const KernelRepair Repaired = repairKernel(Context, Kernel, Params, Mentions);
  for (const ContainerParam &P : Params) {
    const ParmVarDecl &Param = *Kernel.getParamDecl(P.Index);
    Warning W{Param.getLocation(), describe(Param, P)};
    W.Fix = Repaired.Fix;
    W.Explains = Repaired.Helpers;
    if (P.Member) {
      W.Notes.push_back({P.Member->getLocation(), "declared here"});
      W.Explains.push_back(P.Member->getParent()->getSourceRange());
    }
    for (const FunctionDecl *F : Kernel.redecls())
      W.Explains.push_back(F->getSourceRange());
    for (const Launch &Call : Mentions.Launches)
      W.Explains.push_back(Call.Range);
    const auto First = llvm::find_if(Mentions.Launches, [&](const Launch &L) {
      return P.Index < L.Arguments.size();
    });
    if (First != Mentions.Launches.end())
      W.Notes.push_back(
          {First->Arguments[P.Index].Range.getBegin(), "passed here"});
    const FileOffset Declared =
        Context.Files.offsetOf(Context.SM.getExpansionLoc(
            Kernel.getFirstDecl()->getParamDecl(P.Index)->getLocation()));
    W.Identity = Declared.File + ":" + std::to_string(Declared.Offset);
    W.Secondary = !Kernel.doesThisDeclarationHaveABody();
    report(std::move(W));
  }
}

/// What is wrong with \p Argument as a raw pointer; empty if nothing is.
static std::string mismatchOf(const LaunchArgument &Argument, QualType Wanted) {
  if (Argument.Owner.isValid()) {
    const Container Held = *containerOf(Argument.OwnerType);
    if (Argument.IsAddress)
      return Wanted->isVoidType() || Wanted->isDependentType()
                 ? ""
                 : "the address of a '" + Held.Name + "'";
    return Held.Name == "thrust::device_vector" ? "a Thrust pointer or iterator"
                                                : "";
  }
  if (const std::optional<Container> Held = containerOf(Argument.Type))
    return "a '" + Held->Name + "'";
  return devicePointee(Argument.Type).isNull() ? "" : "a 'thrust::device_ptr'";
}

void KernelContainerParamCheck::inspectPointerArguments(
    const FunctionDecl &Kernel) {
  llvm::DenseSet<SourceLocation> Reported;
  for (const Launch &Call : mentionsOfKernel(edits(), Kernel).Launches)
    for (const auto [Param, Argument] :
         llvm::zip(Kernel.parameters(), Call.Arguments)) {
      const QualType T = Param->getType();
      const bool Compiles = isa_and_nonnull<CallExpr>(Call.Call) &&
                            !Call.Call->isInstantiationDependent();
      if (Compiles || !T->isPointerType() || containerOf(T->getPointeeType()))
        continue;
      const std::string Passed = mismatchOf(Argument, T->getPointeeType());
      if (Passed.empty() || !Reported.insert(Argument.Range.getBegin()).second)
        continue;
      Warning W{Argument.Range.getBegin(),
                Passed + " is passed where kernel '" +
                    Kernel.getNameAsString() + "' takes a raw pointer"};
      W.Notes.push_back({Param->getLocation(),
                         "parameter " + nameOf(*Param) + " is declared here"});
      W.Fix = repairPointerArgument(edits(), Call, Argument, T);
      W.Explains.push_back(Call.Range);
      report(std::move(W));
    }
}

void KernelContainerParamCheck::inspect(const Analysis & /*Flow*/) {
  for (const FunctionDecl *F : edits().code().functions()) {
    const FunctionDecl *Definition = F->getDefinition();
    if (!F->hasAttr<CUDAGlobalAttr>() || !F->getIdentifier() ||
        F->isTemplateInstantiation() ||
        F != (Definition ? Definition : F->getFirstDecl()))
      continue;
    inspectParameters(*F);
    // No launch that passes a class for a pointer compiles.
    if (edits().AST.getDiagnostics().hasErrorOccurred())
      inspectPointerArguments(*F);
  }
}

} // namespace thrust_tidy
