#include "lib/model/Symbols.h"
#include "lib/source/Lexing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace thrust_tidy {

/// Clang drops `__managed__` from CUDA code, so only the text has it. This
/// reads back from \p Loc to the start of its declaration, and the rest of its
/// line.
static bool saysManaged(SourceLocation Loc, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  const StringRef Text = SM.getBufferData(File);
  const size_t Begin = Text.find_last_of(";{}#", Offset) + 1;
  return !SM.isInSystemHeader(SM.getSpellingLoc(Loc)) &&
         Text.slice(Begin, Text.find_first_of(";\n", Offset))
             .contains("__managed__");
}

/// Whether a macro before the name of \p D has left nothing in the AST, and so
/// may stand for `__managed__`.
static bool hasVanishedMacro(const VarDecl &D) {
  ASTContext &AST = D.getASTContext();
  const SourceManager &SM = AST.getSourceManager();
  const SourceLocation Name = SM.getExpansionLoc(D.getLocation());
  if (SM.isInSystemHeader(Name))
    return false;
  SmallVector<SourceLocation> Known{
      SM.getExpansionLoc(D.getTypeSpecStartLoc())};
  for (const Attr *A : D.attrs())
    Known.push_back(SM.getExpansionLoc(A->getLocation()));
  const auto [File, Offset] =
      SM.getDecomposedLoc(std::min(Name, Known.front()));
  const StringRef Text = SM.getBufferData(File);
  const size_t Begin = Text.find_last_of(";{}\n", Offset) + 1;
  for (const Word &W : lexWords(File, AST, Begin, SM.getFileOffset(Name))) {
    if (W.is(tok::l_paren, tok::less, tok::l_square, tok::equal))
      break;
    if (W.is(tok::raw_identifier) &&
        AST.Idents.get(W.Text).hadMacroDefinition() &&
        !llvm::is_contained(Known, W.Loc))
      return true;
  }
  return false;
}

StringRef symbolSpace(const VarDecl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  if (!D.hasGlobalStorage() || D.hasAttr<CUDASharedAttr>())
    return "";
  if (D.hasAttr<HIPManagedAttr>() || saysManaged(D.getLocation(), SM) ||
      hasVanishedMacro(D))
    return "__managed__";
  for (const Attr *A : D.attrs()) {
    if (!isa<CUDADeviceAttr, CUDAConstantAttr>(A) || A->isImplicit())
      continue;
    for (SourceLocation Loc = A->getLocation(); Loc.isMacroID();
         Loc = SM.getImmediateMacroCallerLoc(Loc))
      if (saysManaged(Loc, SM))
        return "__managed__";
    return isa<CUDAConstantAttr>(A) ? "__constant__" : "__device__";
  }
  return "";
}

} // namespace thrust_tidy
