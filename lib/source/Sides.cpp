#include "lib/source/Sides.h"
#include "lib/source/Lexing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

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

bool namesSide(const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  return llvm::any_of(
      llvm::seq(SM.local_sloc_entry_size()), [&](unsigned Index) {
        const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
        if (!Entry.isFile() ||
            isSystem(Entry.getFile().getFileCharacteristic()))
          return false;
        // The command's macros are in no file, and a header that it forces in
        // may be the linter's own.
        const SourceLocation Includer = Entry.getFile().getIncludeLoc();
        return Entry.getFile().getContentCache().OrigEntry &&
               (Includer.isInvalid() ||
                SM.getFileEntryForID(SM.getFileID(Includer))) &&
               namesSide(Entry.getFile()
                             .getContentCache()
                             .getBufferDataIfLoaded()
                             .value_or(""));
      });
}

static StringRef bodyText(const FunctionDecl &F) {
  const ASTContext &AST = F.getASTContext();
  return textOf(expandedCharactersOf(F.getBody()->getSourceRange(), AST), AST);
}

bool isConditional(const FunctionDecl &F) {
  return differsBySide(F, /*UnitNamesSide=*/true);
}

bool differsBySide(const FunctionDecl &F, bool UnitNamesSide) {
  const StringRef Text = bodyText(F);
  if (namesSide(Text) || Text.contains("NV_IF") || Text.contains("NV_DISPATCH"))
    return true;
  // The libraries have macros of their own for the side, such as CUB_PTX_ARCH.
  return Text.contains("#if") &&
         (UnitNamesSide ||
          llvm::any_of(lexWords(Text.str()), [](const Word &W) {
            return W.InDirective &&
                   (W.Text.contains("ARCH") || W.Text.contains("DEVICE") ||
                    W.Text.contains("HOST"));
          }));
}

} // namespace thrust_tidy
