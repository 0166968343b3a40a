#include "lib/fix/kernel/KernelRepair.h"
#include "lib/fix/kernel/Arguments.h"
#include "lib/fix/kernel/StructParam.h"
#include "lib/fix/view/ViewUses.h"
#include "lib/model/Names.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p Argument is a pointer that starts as `&v` or `new Vector(...)`.
static bool pointsToOne(const LaunchArgument &Argument) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Argument.Value);
  const auto *Pointer = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Pointer || !Pointer->getType()->isPointerType() || !Pointer->getInit())
    return false;
  const Expr &Value = asWritten(*Pointer->getInit());
  if (const auto *New = dyn_cast<CXXNewExpr>(&Value))
    return !New->isArray() && New->getNumPlacementArgs() == 0;
  const auto *Address = dyn_cast<UnaryOperator>(&Value);
  return Address && Address->getOpcode() == UO_AddrOf &&
         rootOf(*Address->getSubExpr());
}

namespace {

class KernelRepairer {
public:
  KernelRepairer(EditContext &Context, const FunctionDecl &Kernel,
                 ArrayRef<ContainerParam> Params)
      : Context(Context), Edits(Context), Kernel(Kernel), All(Params) {
    llvm::copy_if(All, std::back_inserter(this->Params),
                  [](const ContainerParam &P) { return !P.Member; });
  }

  KernelRepair run(const KernelMentions &Mentions);

private:
  QualType declared(const ContainerParam &P) const {
    return Kernel.getParamDecl(P.Index)->getType();
  }
  /// Whether the type of the container is a parameter of the template.
  bool isGeneric(const ContainerParam &P) const {
    return !containerOf(heldType(declared(P)));
  }
  bool isUnknown(const Launch &Call) const;
  void adaptBody();
  void adaptDeclarations(ViewType &View);
  void adaptLaunch(ViewType &View, const Launch &Call);
  void share(const KernelMentions &Mentions);

  EditContext &Context;
  EditBuilder Edits;
  const FunctionDecl &Kernel;
  ArrayRef<ContainerParam> All;
  /// Those that are containers themselves.
  std::vector<ContainerParam> Params;
  ViewNeeds Needs;
  llvm::DenseSet<unsigned> Written;
  std::vector<SourceRange> Helpers;
};

} // namespace

void KernelRepairer::adaptBody() {
  for (const ContainerParam &P : Params) {
    const ParmVarDecl &Param = *Kernel.getParamDecl(P.Index);
    if (isGeneric(P) &&
        (Param.isParameterPack() || declared(P)->isPointerType()))
      Edits.refuse("the parameter's type is deduced");
    ViewUses Uses(Edits, Needs, isGeneric(P) ? P.Vector : declared(P));
    Needs.Exact |= declared(P)->isDependentType() ||
                   plainName(P.Vector) != "thrust::device_vector";
    if (Kernel.doesThisDeclarationHaveABody())
      Uses.adaptAll(Param, Kernel.getBody()->getSourceRange());
    if (Uses.writes() || !Kernel.doesThisDeclarationHaveABody())
      Written.insert(P.Index);
    llvm::append_range(Helpers, Uses.helpers());
  }
}

void KernelRepairer::adaptDeclarations(ViewType &View) {
  SmallVector<const FunctionDecl *> Declarations;
  for (const FunctionDecl *F = Kernel.getMostRecentDecl(); F;
       F = F->getPreviousDecl())
    Declarations.push_back(F);
  for (const FunctionDecl *F : llvm::reverse(Declarations))
    for (const ContainerParam &P : Params) {
      const ParmVarDecl &Param = *F->getParamDecl(P.Index);
      if (!isGeneric(P))
        View.retype(Param);
      else if (Param.getType()->isReferenceType())
        replaceType(Edits, Param, heldType(Param.getType()).getAsString());
    }
}

/// Whether only the instantiations of \p Call tell what it passes.
bool KernelRepairer::isUnknown(const Launch &Call) const {
  return llvm::any_of(Params, [&](const ContainerParam &P) {
    return P.Index >= Call.Arguments.size() ||
           Call.Arguments[P.Index].Type.isNull() ||
           !containerOf(heldType(Call.Arguments[P.Index].Type));
  });
}

void KernelRepairer::adaptLaunch(ViewType &View, const Launch &Call) {
  const std::string Where =
      "the launch on " + lineOf(Context.SM, Call.Range.getBegin());
  if (isUnknown(Call) || Call.Arguments.size() > Kernel.getNumParams())
    return Edits.refuse(Where + " does not visibly pass a container");
  std::optional<Staging> Copies;
  for (const ContainerParam &P : Params) {
    const LaunchArgument &Argument = Call.Arguments[P.Index];
    const QualType Passed = heldType(Argument.Type);
    const Container Held = *containerOf(Passed);
    const QualType Wanted = containerOf(P.Vector)->Element;
    const bool Dereference =
        pointsToOne(Argument) && Held.Elements != Space::Host;
    if (Dereference)
      Edits.insertBefore(Argument.Range, "*");
    else if (Argument.Type->isPointerType() ? !Argument.IsAddress
                                            : Argument.IsTemporary)
      return Edits.refuse(Where + " passes a temporary or a pointer");
    if (Held.Element.isNull() || Wanted.isNull() || !Held.Contiguous ||
        (!declared(P)->isDependentType() && !Passed->isDependentType() &&
         !Context.AST.hasSameType(Held.Element, Wanted)))
      return Edits.refuse(Where + " converts the container");
    const bool WantsConst = heldType(declared(P)).isConstQualified();
    if (Passed.isConstQualified() && !WantsConst && !isGeneric(P))
      return Edits.refuse(Where + " passes a const container for a copy");
    if (Held.Elements == Space::Unknown)
      return Edits.refuse(Where + " passes elements in unknown memory");
    if (Held.Elements == Space::Host)
      Edits.replace(Argument.Range, stageArgument(Edits, Copies, Call, Argument,
                                                  Written.contains(P.Index)));
    else if (Argument.IsAddress)
      Edits.replace(Argument.Range, Edits.text(Argument.Owner));
    if (!declared(P)->isDependentType())
      continue;
    const bool AddsConst =
        WantsConst && !isGeneric(P) &&
        (Call.InInstantiation || !Passed.isConstQualified() ||
         Held.Elements == Space::Host);
    Edits.wrap(Argument.Range, View.converter(Call.Range.getBegin()) + "(",
               AddsConst ? ").as_const()" : ")");
    const ArrayRef<Word> Words = wordsOf(Context, Call.Range);
    if (isGeneric(P) && Words.size() > 1 && Words[1].Text == "<")
      Edits.refuse(Where + " names the container's type");
  }
  if (Copies)
    Copies->insert(Call.Call);
}

/// Other units may declare, define or launch the kernel too.
void KernelRepairer::share(const KernelMentions &Mentions) {
  const SourceManager &SM = Context.SM;
  const bool Defined = Kernel.doesThisDeclarationHaveABody();
  const bool Local =
      Defined && llvm::all_of(Kernel.redecls(), [&](const FunctionDecl *F) {
        return SM.isInMainFile(F->getLocation());
      });
  if (Local && (!Kernel.isExternallyVisible() || Kernel.isTemplated()))
    return;
  if (Local && Context.Extent == Reach::MainFile) {
    // Whoever launches it has a declaration that this cannot reach.
    if (Mentions.Launches.empty())
      Edits.markUnsafe();
    return;
  }
  SharedChange Change;
  Change.Key =
      plainName(Kernel) + Kernel.getType().getCanonicalType().getAsString();
  Change.HasDefinition = Defined;
  if (!Local || Context.code().named("main").empty())
    Change.Name = Kernel.getName();
  for (const SourceLocation Loc : Mentions.Understood)
    Change.Mentions.push_back(Context.Files.offsetOf(Loc));
  Edits.share(std::move(Change));
}

KernelRepair KernelRepairer::run(const KernelMentions &Mentions) {
  adaptBody();
  for (const SourceLocation Loc : Mentions.Others)
    Edits.refuse("the use of the kernel on " + lineOf(Context.SM, Loc) +
                 " may depend on its signature");
  Needs.Exact |= Params.size() != All.size();
  if (!Edits.refused()) {
    ViewType View(Edits, Needs, Kernel.getFirstDecl()->getLocation());
    adaptDeclarations(View);
    for (const ContainerParam &P : All)
      if (P.Member)
        splitStructParam(Edits, View, Kernel, P.Index, Mentions.Launches);
    for (const Launch &Call : Mentions.Launches) {
      // A template's text is edited for its pattern, or else for each instance.
      const auto Twin = llvm::find_if(Mentions.Launches, [&](const Launch &L) {
        return L.Range == Call.Range &&
               L.InInstantiation != Call.InInstantiation;
      });
      if (Twin == Mentions.Launches.end() ||
          Call.InInstantiation ==
              isUnknown(Call.InInstantiation ? *Twin : Call))
        adaptLaunch(View, Call);
    }
  }
  share(Mentions);
  const bool OnHost = llvm::any_of(Params, [](const ContainerParam &P) {
    return containerOf(P.Vector)->Elements == Space::Host;
  });
  if (OnHost)
    Edits.markUnsafe();
  return {Edits.finish(OnHost ? "copy the elements to the device and pass a "
                                "'KernelArray' of the copy"
                              : "pass a 'KernelArray', which is a pointer to "
                                "the elements and their number"),
          std::move(Helpers)};
}

KernelRepair repairKernel(EditContext &Context, const FunctionDecl &Kernel,
                          ArrayRef<ContainerParam> Params,
                          const KernelMentions &Mentions) {
  return KernelRepairer(Context, Kernel, Params).run(Mentions);
}

} // namespace thrust_tidy
