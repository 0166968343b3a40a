#include "lib/analysis/UserHeaders.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace thrust_tidy {

// The mark is an implicit empty declaration: a preamble can be asked for the
// declarations of one kind, and for those of one file.

void markUserHeaders(ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  TranslationUnitDecl *Unit = AST.getTranslationUnitDecl();
  llvm::SetVector<FileID> Headers;
  for (const Decl *D : Unit->decls())
    if (D->getLocation().isValid() && !SM.isInSystemHeader(D->getLocation()))
      Headers.insert(SM.getFileID(SM.getFileLoc(D->getLocation())));
  for (const FileID Header : Headers) {
    Decl *Mark = EmptyDecl::Create(AST, Unit, SM.getLocForStartOfFile(Header));
    Mark->setImplicit();
    Unit->addDecl(Mark);
  }
}

std::vector<const Decl *> userHeaderDeclarations(ASTContext &AST) {
  ExternalASTSource *Preamble = AST.getExternalSource();
  if (!Preamble)
    return {};
  const SourceManager &SM = AST.getSourceManager();
  SmallVector<Decl *> Marks;
  Preamble->FindExternalLexicalDecls(
      AST.getTranslationUnitDecl(),
      [](Decl::Kind Kind) { return Kind == Decl::Empty; }, Marks);
  SmallVector<Decl *> InHeaders;
  for (const Decl *Mark : Marks)
    if (Mark->isImplicit()) {
      const FileID Header = SM.getFileID(Mark->getLocation());
      Preamble->FindFileRegionDecls(Header, 0, SM.getFileIDSize(Header),
                                    InHeaders);
    }
  std::vector<const Decl *> TopLevel;
  llvm::copy_if(InHeaders, std::back_inserter(TopLevel), [](const Decl *D) {
    return D->getLexicalDeclContext()->isTranslationUnit();
  });
  return TopLevel;
}

} // namespace thrust_tidy
