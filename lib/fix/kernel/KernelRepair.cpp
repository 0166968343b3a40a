#include "lib/fix/kernel/KernelRepair.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/kernel/Arguments.h"
#include "lib/fix/kernel/ReferenceParam.h"
#include "lib/fix/kernel/StructParam.h"
#include "lib/fix/view/ViewUses.h"
#include "lib/source/Names.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

namespace {

class KernelRepairer {
public:
  KernelRepairer(EditContext &Context, const FunctionDecl &Kernel,
                 ArrayRef<ContainerParam> Params,
                 const KernelMentions &Mentions)
      : Context(Context), Edits(Context), Kernel(Kernel), All(Params),
        Mentions(Mentions) {
    llvm::copy_if(All, std::back_inserter(this->Params),
                  [](const ContainerParam &P) { return !P.Member; });
  }

  KernelRepair run();

private:
  QualType declared(const ContainerParam &P) const {
    return Kernel.getParamDecl(P.Index)->getType();
  }
  /// Whether the type of the container is a parameter of the template.
  bool isGeneric(const ContainerParam &P) const {
    return !containerOf(heldType(declared(P)));
  }
  bool wantsConst(const ContainerParam &P) const {
    return heldType(declared(P)).isConstQualified() ||
           MadeConst.contains(P.Index);
  }
  bool needsExactViews(const Launch &Call) const {
    return thrust_tidy::needsExactViews(Kernel, Call, Call.Arguments.size());
  }
  /// Whether the argument gets no implicit conversion.
  bool isDeduced(const Launch &Call, const ContainerParam &P) const {
    return needsExactViews(Call) || declared(P)->isDependentType();
  }
  bool isUnknown(const Launch &Call) const;
  bool isAlsoWritten(const Launch &Call, unsigned Index);
  void adaptBody();
  void findConstCopies(ArrayRef<Launch> Launches);
  void adaptDeclarations(ViewType &View);
  bool dereference(ViewType &View, const Launch &Call, const ContainerParam &P);
  void adaptArgument(ViewType &View, const Launch &Call,
                     const ContainerParam &P, std::optional<Staging> &Copies);
  void adaptLaunch(ViewType &View, const Launch &Call);

  EditContext &Context;
  EditBuilder Edits;
  const FunctionDecl &Kernel;
  ArrayRef<ContainerParam> All;
  const KernelMentions &Mentions;
  /// Those that are containers themselves.
  std::vector<ContainerParam> Params;
  ViewNeeds Needs;
  llvm::DenseSet<unsigned> Written;
  /// The pointers that the kernel indexes as if they were the container.
  llvm::DenseSet<unsigned> Indexed;
  /// The copies that the kernel only reads, and that a launch makes of a const
  /// container.
  llvm::DenseSet<unsigned> MadeConst;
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
    if (Uses.indexesPointer())
      Indexed.insert(P.Index);
    llvm::append_range(Helpers, Uses.helpers());
  }
}

void KernelRepairer::findConstCopies(ArrayRef<Launch> Launches) {
  // Other units choose the new signature without seeing these launches.
  if (llvm::any_of(Kernel.redecls(),
                   [&](const FunctionDecl *F) {
                     return !Context.SM.isInMainFile(F->getLocation());
                   }) ||
      (Kernel.isExternallyVisible() && Context.code().named("main").empty()))
    return;
  for (const Launch &Call : Launches)
    for (const ContainerParam &P : Params)
      if (!isUnknown(Call) && !isGeneric(P) && !Written.contains(P.Index) &&
          !declared(P)->isPointerOrReferenceType() &&
          Call.Arguments[P.Index].Type.isConstQualified()) {
        MadeConst.insert(P.Index);
        Needs.Exact = true;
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
        View.retype(Param, MadeConst.contains(P.Index));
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

/// Whether the kernel may write the container at \p Index through another
/// argument.
bool KernelRepairer::isAlsoWritten(const Launch &Call, unsigned Index) {
  const ArrayRef<Word> Name = wordsOf(Context, Call.Arguments[Index].Range);
  const auto IsSame = [](const Word &A, const Word &B) {
    return A.Text == B.Text;
  };
  for (const auto [Other, Argument] : llvm::enumerate(Call.Arguments)) {
    const QualType T = Kernel.getParamDecl(Other)->getType();
    const ArrayRef<Word> Words = wordsOf(Context, Argument.Range);
    if (Other != Index &&
        (containerOf(heldType(T))
             ? Written.contains(Other)
             : T->isPointerType() && !heldType(T).isConstQualified()) &&
        std::search(Words.begin(), Words.end(), Name.begin(), Name.end(),
                    IsSame) != Words.end())
      return true;
  }
  return false;
}

/// Passes the vector that the argument for \p P points to, if the host can
/// reach it.
bool KernelRepairer::dereference(ViewType &View, const Launch &Call,
                                 const ContainerParam &P) {
  const LaunchArgument &Argument = Call.Arguments[P.Index];
  const Pointees Found = pointeesAt(Context, Mentions.Launches, Call, P.Index,
                                    /*IsPointer=*/true);
  if (!Argument.Value || !isHostObject(Edits, Found, Argument.Type) ||
      (Found.MayBeElement && Indexed.contains(P.Index)))
    return false;
  if (!Found.MayBeNull && !isNullAtTimes(Context, *Argument.Value)) {
    if (const Expr *Owner = smartPointerOf(*Argument.Value))
      Edits.replace(Argument.Range, "*" + Edits.operand(*Owner));
    else if (isa<BinaryOperator, ConditionalOperator>(Argument.Value))
      Edits.wrap(Argument.Range, "*(", ")");
    else
      Edits.insertBefore(Argument.Range, "*");
    return true;
  }
  if (!rootOf(*Argument.Value) || isDeduced(Call, P))
    return false;
  const std::string Type =
      View.spell(heldType(declared(P)), wantsConst(P), Call.Range.getBegin());
  Edits.insertAfter(Argument.Range, " ? " + Type + "(*" +
                                        Edits.text(Argument.Range) +
                                        ") : " + Type + "()");
  return true;
}

/// Makes the argument for \p P a device vector that outlives the launch.
void KernelRepairer::adaptArgument(ViewType &View, const Launch &Call,
                                   const ContainerParam &P,
                                   std::optional<Staging> &Copies) {
  const auto Refuse = [&](StringRef Reason) {
    Edits.refuse("the launch on " + lineOf(Context.SM, Call.Range.getBegin()) +
                 " " + Reason);
  };
  const LaunchArgument &Argument = Call.Arguments[P.Index];
  const QualType Passed = heldType(Argument.Type);
  const Container Held = *containerOf(Passed);
  const QualType Wanted = containerOf(P.Vector)->Element;
  if (Held.Element.isNull() || Wanted.isNull() || !Held.Contiguous ||
      (!declared(P)->isDependentType() && !Passed->isDependentType() &&
       !Context.AST.hasSameType(Held.Element, Wanted)))
    return Refuse("converts the container");
  if (Held.Elements == Space::Unknown)
    return Refuse("passes elements in unknown memory");
  const bool ByValue = !declared(P)->isPointerOrReferenceType();
  const bool OnHost = Held.Elements == Space::Host;
  const bool DropsConst =
      Passed.isConstQualified() && !isGeneric(P) && !wantsConst(P);
  const bool Writes = Written.contains(P.Index);
  if (Argument.Type->isPointerType()) {
    if (DropsConst ||
        (Argument.IsAddress
             ? Indexed.contains(P.Index) &&
                   wordsOf(Context, Argument.Range).back().Text == "]"
             : OnHost || !dereference(View, Call, P)))
      return Refuse("may not pass the address of one host variable");
    if (!Argument.IsAddress)
      return;
    if (!OnHost)
      return Edits.replace(Argument.Range, Edits.text(Argument.Owner));
  } else if (Argument.IsTemporary || DropsConst ||
             (ByValue && !Writes && isAlsoWritten(Call, P.Index))) {
    // The kernel goes on getting a copy, which now has a name.
    if (!Call.Call || OnHost || (DropsConst && !ByValue))
      return Refuse("passes a temporary or needs a copy");
    if (!Copies)
      Copies.emplace(Edits, *Call.Call);
    const std::string Text = Edits.text(Argument.Range);
    const std::string Base = Argument.IsTemporary
                                 ? "argument" + std::to_string(P.Index + 1)
                                 : nameFor(Text) + "_copy";
    return Edits.replace(Argument.Range, Copies->declare(Base, Text));
  }
  if (OnHost)
    Edits.replace(Argument.Range,
                  stageArgument(Edits, Copies, Call, Argument, Writes));
}

void KernelRepairer::adaptLaunch(ViewType &View, const Launch &Call) {
  const std::string Where =
      "the launch on " + lineOf(Context.SM, Call.Range.getBegin());
  if (isUnknown(Call) || Call.Arguments.size() > Kernel.getNumParams())
    return Edits.refuse(Where + " does not visibly pass a container");
  std::optional<Staging> Copies;
  for (const ContainerParam &P : Params) {
    adaptArgument(View, Call, P, Copies);
    const LaunchArgument &Argument = Call.Arguments[P.Index];
    const QualType Passed = heldType(Argument.Type);
    if (!isDeduced(Call, P))
      continue;
    const bool AddsConst =
        wantsConst(P) && !isGeneric(P) &&
        (Call.InInstantiation || !Passed.isConstQualified() || Copies);
    Edits.wrap(Argument.Range, View.converter(Call.Range.getBegin()) + "(",
               AddsConst ? ").as_const()" : ")");
    const ArrayRef<Word> Words = wordsOf(Context, Call.Range);
    if (isGeneric(P) && Words.size() > 1 && Words[1].Text == "<")
      Edits.refuse(Where + " names the container's type");
  }
  if (Copies)
    Copies->insert(Call.Call);
}

KernelRepair KernelRepairer::run() {
  adaptBody();
  findConstCopies(Mentions.Launches);
  refuseOtherMentions(Edits, Mentions);
  if (Kernel.doesThisDeclarationHaveABody())
    refuseHostOnlyNames(Edits, Kernel.getBody()->getSourceRange());
  Needs.Exact |= Params.size() != All.size() ||
                 llvm::any_of(Mentions.Launches, [&](const Launch &L) {
                   return needsExactViews(L);
                 });
  if (!Edits.refused()) {
    ViewType View(Edits, Needs, Kernel.getFirstDecl()->getLocation());
    adaptDeclarations(View);
    takeHostConstantsByValue(Edits, Kernel, Mentions);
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
  shareSignature(Edits, Kernel, Mentions);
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
  return KernelRepairer(Context, Kernel, Params, Mentions).run();
}

} // namespace thrust_tidy
