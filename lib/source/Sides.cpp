#include "lib/source/Sides.h"
#include "lib/source/Lexing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include <set>

using namespace clang;

namespace thrust_tidy {

/// Clang puts implicit attributes on lambdas and constexpr functions; nvcc does
/// not.
template <typename Attribute> static bool isMarked(const FunctionDecl &F) {
  const auto *Found = F.getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

static const FunctionDecl *enclosingFunction(const FunctionDecl &F) {
  return isLambdaCallOperator(&F)
             ? dyn_cast<FunctionDecl>(F.getParent()->getParent())
             : nullptr;
}

bool runsOnDevice(const FunctionDecl &F) {
  const FunctionDecl *Outer = enclosingFunction(F);
  return isMarked<CUDADeviceAttr>(F) || F.hasAttr<CUDAGlobalAttr>() ||
         (Outer && runsOnDevice(*Outer));
}

bool runsOnHost(const FunctionDecl &F) {
  return isMarked<CUDAHostAttr>(F) || !runsOnDevice(F);
}

bool isHostEntry(const FunctionDecl &F) {
  const ASTContext &AST = F.getASTContext();
  // Without CUDA a header's `__device__` is defined away.
  const bool SideIsKnown = AST.getLangOpts().CUDA ||
                           AST.getSourceManager().isInMainFile(F.getLocation());
  return SideIsKnown && F.doesThisDeclarationHaveABody() &&
         !F.isDependentContext() && !F.isDefaulted() && !runsOnDevice(F) &&
         !isGenericLambdaCallOperatorSpecialization(
             dyn_cast<CXXMethodDecl>(&F)) &&
         (!F.isConstexpr() || isLambdaCallOperator(&F));
}

bool namesSide(StringRef Source) {
  return Source.contains("__CUDA_ARCH__") || Source.contains("NV_IS_DEVICE") ||
         Source.contains("NV_IS_HOST") || Source.contains("NV_PROVIDES_SM");
}

static StringRef bodyText(const FunctionDecl &F) {
  const ASTContext &AST = F.getASTContext();
  return textOf(expandedCharactersOf(F.getBody()->getSourceRange(), AST), AST);
}

/// Whether another body of \p F would change nothing but what a call does, and
/// the device's is the one that matters.
static bool confinesSide(const FunctionDecl &F) {
  const auto SetsMacros = [](ArrayRef<Word> Words) {
    return llvm::any_of(Words, [](const Word &W) {
      return W.InDirective &&
             llvm::is_contained({"define", "undef", "include"}, W.Text);
    });
  };
  return runsOnDevice(F) && !F.isConstexpr() &&
         !F.getDeclaredReturnType()->getContainedDeducedType() &&
         (!runsOnHost(F) || F.isTemplated() || F.isUsed()) &&
         !SetsMacros(lexWords(bodyText(F).str()));
}

SideNaming sideNamingIn(ArrayRef<FileID> Files,
                        ArrayRef<const FunctionDecl *> Functions,
                        const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  std::set<SourceLocation> Names;
  for (const FileID File : Files)
    if (namesSide(SM.getBufferData(File)))
      for (const Word &W : lexWords(File, AST))
        if (W.is(tok::raw_identifier) && namesSide(W.Text))
          Names.insert(W.Loc);
  if (Names.empty())
    return SideNaming::Nowhere;
  for (const FunctionDecl *F : Functions) {
    if (!F->doesThisDeclarationHaveABody() || !F->getBody())
      continue;
    const SourceRange Body = F->getBody()->getSourceRange();
    if (!Body.getBegin().isFileID() ||
        !SM.isWrittenInSameFile(Body.getBegin(), Body.getEnd()))
      continue;
    const auto First = Names.lower_bound(Body.getBegin());
    const auto Last = Names.lower_bound(Body.getEnd());
    if (First != Last && confinesSide(*F))
      Names.erase(First, Last);
  }
  return Names.empty() ? SideNaming::InDeviceCode : SideNaming::Anywhere;
}

bool isConditional(const FunctionDecl &F) {
  return differsBySide(F, SideNaming::Anywhere);
}

bool differsBySide(const FunctionDecl &F, SideNaming InUnit) {
  const StringRef Text = bodyText(F);
  const bool HasTest = Text.contains("#if");
  const auto Tells = [&](StringRef Name) {
    return namesSide(Name) || Name.contains("NV_IF") ||
           Name.contains("NV_DISPATCH");
  };
  if (!HasTest && !Tells(Text))
    return false;
  // The libraries have macros of their own for the side, such as CUB_PTX_ARCH.
  // Some are defined only for the device.
  ASTContext &AST = F.getASTContext();
  const auto MayTell = [&](StringRef Name) {
    return (Name.contains("ARCH") || Name.contains("DEVICE") ||
            Name.contains("HOST")) &&
           (!AST.getLangOpts().CUDAIsDevice ||
            AST.Idents.get(Name).hadMacroDefinition());
  };
  return llvm::any_of(lexWords(Text.str()), [&](const Word &W) {
    return Tells(W.Text) ||
           (HasTest && W.InDirective &&
            (InUnit == SideNaming::Anywhere || MayTell(W.Text)));
  });
}

} // namespace thrust_tidy
