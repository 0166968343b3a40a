#include "lib/fix/kernel/KernelRepair.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewUses.h"
#include "lib/model/Names.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

static std::string lineOf(const SourceManager &SM, SourceLocation Loc) {
  return "line " + std::to_string(SM.getExpansionLineNumber(Loc));
}

/// Gives the kernel a device copy of the host container in \p Argument.
static std::string stage(EditBuilder &Edits, std::optional<Staging> &Copies,
                         const Launch &Call, const LaunchArgument &Argument,
                         bool Written) {
  const bool Owned = Argument.Owner.isValid();
  const SourceRange Object = Owned ? Argument.Owner : Argument.Range;
  const QualType T = Owned ? Argument.OwnerType : Argument.Type;
  if (!Call.Call || Call.InInstantiation || T->isPointerType() ||
      (!Owned && !rootOf(*Argument.Value)) ||
      Argument.Value->HasSideEffects(Edits.context().AST, false)) {
    Edits.refuse("a device copy cannot be made for the launch on " +
                 lineOf(Edits.context().SM, Call.Range.getBegin()));
    return "";
  }
  if (!Copies)
    Copies.emplace(Edits, *Call.Call);
  return Copies->upload(rangeOfObject(Edits, Edits.text(Object), T), Written);
}

namespace {

class KernelRepairer {
public:
  KernelRepairer(EditContext &Context, const FunctionDecl &Kernel,
                 ArrayRef<ContainerParam> Params)
      : Context(Context), Edits(Context), Kernel(Kernel), Params(Params) {}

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
  ArrayRef<ContainerParam> Params;
  ViewNeeds Needs;
  llvm::DenseSet<unsigned> Written;
  std::vector<SourceRange> Helpers;
};

} // namespace

void KernelRepairer::adaptBody() {
  for (const ContainerParam &P : Params) {
    if (P.Member) {
      Edits.refuse("the container is a member of a struct");
      continue;
    }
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
    if (Argument.Type->isPointerType() ? !Argument.IsAddress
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
      Edits.replace(Argument.Range, stage(Edits, Copies, Call, Argument,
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
  if (!Edits.refused()) {
    ViewType View(Edits, Needs, Kernel.getFirstDecl()->getLocation());
    adaptDeclarations(View);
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

Repair repairPointerArgument(EditContext &Context, const Launch &Call,
                             const LaunchArgument &Argument,
                             QualType Parameter) {
  EditBuilder Edits(Context);
  const bool Owned = Argument.Owner.isValid();
  const QualType T = Owned ? Argument.OwnerType : Argument.Type;
  const std::optional<Container> Held = containerOf(T);
  QualType Element = Held ? Held->Element : devicePointee(T);
  const QualType Wanted = Parameter->getPointeeType();
  if (Held && !Element.isNull() && T.isConstQualified())
    Element.addConst();
  if (Element.isNull() ||
      (Held && !StringRef(Held->Name).ends_with("vector")) ||
      (Held && Held->Elements == Space::Unknown))
    Edits.refuse("it is not known how to reach the elements");
  else if ((Element.isConstQualified() && !Wanted.isConstQualified() &&
            !Wanted->isDependentType()) ||
           (!Wanted->isDependentType() && !Element->isDependentType() &&
            !Wanted->isVoidType() &&
            !Context.AST.hasSameUnqualifiedType(Element, Wanted)))
    Edits.refuse("the elements are not of the type that the kernel takes");

  if (Held && Held->Elements == Space::Host) {
    std::optional<Staging> Copies;
    const std::string Copy =
        stage(Edits, Copies, Call, Argument, !Wanted.isConstQualified());
    Edits.replace(Argument.Range,
                  "thrust::raw_pointer_cast(" + Copy + ".data())");
    if (Copies)
      Copies->insert(Call.Call);
    return Edits.finish("copy the elements to the device and pass a pointer to "
                        "the copy");
  }
  if (Held && !Owned && Argument.IsTemporary)
    Edits.refuse("the container is a temporary");
  if (!Held) {
    Edits.wrap(Argument.Range, "thrust::raw_pointer_cast(", ")");
  } else {
    std::string Vector =
        Owned || !Argument.Value
            ? Edits.text(Owned ? Argument.Owner : Argument.Range)
            : Edits.operand(*Argument.Value);
    if (StringRef(Vector).starts_with("*"))
      Vector = "(" + Vector + ")";
    Edits.replace(Argument.Range,
                  "thrust::raw_pointer_cast(" + Vector + ".data())");
  }
  return Edits.finish("pass the address with 'thrust::raw_pointer_cast'");
}

} // namespace thrust_tidy
