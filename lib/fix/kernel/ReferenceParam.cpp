#include "lib/fix/kernel/ReferenceParam.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/view/MemberPaths.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p Kernel can get a copy for the reference at \p Index, whichever of
/// its other references become copies too.
static bool takesCopy(const FunctionDecl &Kernel, unsigned Index) {
  constexpr int64_t MaxBytes = 4096, MaxPadding = 8;
  const ASTContext &AST = Kernel.getASTContext();
  int64_t Bytes = 0;
  for (const ParmVarDecl *Each : Kernel.parameters())
    Bytes +=
        lower::sizeOf(Each->getType().getNonReferenceType(), AST) + MaxPadding;
  const QualType T =
      Kernel.getParamDecl(Index)->getType().getNonReferenceType();
  return !T->isArrayType() && isPlain(AST, T) && Bytes <= MaxBytes;
}

static bool allTakeCopy(const FunctionDecl &Kernel, unsigned Index) {
  const FunctionTemplateDecl *Template = Kernel.getDescribedFunctionTemplate();
  if (!Template)
    return takesCopy(Kernel, Index);
  return llvm::all_of(Template->specializations(), [&](const FunctionDecl *F) {
    return !F->isUsed() ||
           (F->getNumParams() == Kernel.getNumParams() && takesCopy(*F, Index));
  });
}

static void dropReference(EditBuilder &Edits, const ParmVarDecl &Param) {
  const auto Written =
      Param.getTypeSourceInfo()->getTypeLoc().getAs<LValueReferenceTypeLoc>();
  if (!Written || Written.getAmpLoc().isMacroID() ||
      Param.getType().isRestrictQualified())
    return Edits.refuse("the parameter is not written with a plain '&'");
  const ArrayRef<Word> Around =
      TokenRun(Edits.context().Files, Written.getAmpLoc()).grown(1, 1).words();
  const bool IsSpaced = Around[0].end() != Around[1].Loc;
  const bool Touches = Around[1].end() == Around[2].Loc;
  // One space stays before a name.
  Edits.replace(CharSourceRange::getCharRange(
                    IsSpaced && (!Touches || !Param.getIdentifier())
                        ? Around[0].end()
                        : Around[1].Loc,
                    Around[1].end()),
                !IsSpaced && Touches && Param.getIdentifier() ? " " : "");
}

std::optional<Repair> repairReference(EditContext &Context,
                                      const ParmVarDecl &Param) {
  const auto &Launched = *cast<FunctionDecl>(Param.getDeclContext());
  const FunctionDecl *Pattern = Launched.getTemplateInstantiationPattern();
  const FunctionDecl *Defined = Pattern ? Pattern : Launched.getDefinition();
  const FunctionDecl &Kernel = Defined ? *Defined : Launched;
  const unsigned Index = Param.getFunctionScopeIndex();
  if (!Param.getType()->isReferenceType() || !Kernel.getIdentifier() ||
      Kernel.getNumParams() != Launched.getNumParams())
    return std::nullopt;
  const ParmVarDecl &Own = *Kernel.getParamDecl(Index);
  // A copy is the kernel's own, so another unit must not depend on the body.
  if (!Own.getType().getNonReferenceType().isConstQualified() &&
      (!Defined ||
       !Context.SM.isInMainFile(Kernel.getFirstDecl()->getLocation()) ||
       llvm::any_of(
           mentionsOf(Context, Own, Kernel.getBody()->getSourceRange()),
           [&](const TokenRun &Mention) {
             return Mention.after() == "(" ||
                    mayWrite(Context, Mention, Param.getType());
           })))
    return std::nullopt;

  EditBuilder Edits(Context);
  if (!allTakeCopy(Kernel, Index))
    Edits.refuse("a copy of the object would not do as a kernel's argument");
  const KernelMentions Mentions = mentionsOfKernel(Context, Kernel);
  refuseOtherMentions(Edits, Mentions);
  for (const Launch &Call : Mentions.Launches) {
    if (Index >= Call.Arguments.size())
      continue;
    const solve::Spaces In =
        pointeesAt(Context, Mentions.Launches, Call, Index, /*IsPointer=*/false)
            .In;
    if (In.has(Space::Device) || In.has(Space::Managed) ||
        In.has(Space::Pinned))
      Edits.refuse("the launch on " +
                   lineOf(Context.SM, Call.Range.getBegin()) +
                   " passes memory that the GPU can reach");
    if (In.has(Space::Unknown))
      Edits.markUnsafe();
  }
  for (const FunctionDecl *F : Kernel.redecls())
    dropReference(Edits, *F->getParamDecl(Index));
  if (Defined)
    refuseHostOnlyNames(Edits, Kernel.getBody()->getSourceRange());
  shareSignature(Edits, Kernel, Mentions);
  return Edits.finish("take it by value");
}

void takeHostConstantsByValue(EditBuilder &Edits, const FunctionDecl &Kernel,
                              const KernelMentions &Mentions) {
  EditContext &Context = Edits.context();
  if (!Context.AST.getDiagnostics().hasErrorOccurred() ||
      Mentions.Launches.empty() ||
      !Context.SM.isInMainFile(Kernel.getFirstDecl()->getLocation()))
    return;
  for (const ParmVarDecl *Param : Kernel.parameters()) {
    const unsigned Index = Param->getFunctionScopeIndex();
    const auto PassesHost = [&](const Launch &Call) {
      return Index < Call.Arguments.size() &&
             pointeesAt(Context, Mentions.Launches, Call, Index,
                        /*IsPointer=*/false)
                 .In.within({Space::Host});
    };
    if (Param->getType()->isLValueReferenceType() &&
        Param->getType()->getPointeeType().isConstQualified() &&
        allTakeCopy(Kernel, Index) &&
        llvm::all_of(Mentions.Launches, PassesHost))
      for (const FunctionDecl *F : Kernel.redecls())
        dropReference(Edits, *F->getParamDecl(Index));
  }
}

} // namespace thrust_tidy
