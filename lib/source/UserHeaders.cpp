#include "lib/source/UserHeaders.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace thrust_tidy {

using Verdicts = llvm::DenseMap<const Decl *, bool>;

/// Whether \p F may reach a variable or class of the user's. What it does with
/// those is evidence even if nothing in this unit calls it.
static bool reachesUserState(const FunctionDecl &F, Verdicts &Known) {
  if (const auto [Entry, IsNew] = Known.try_emplace(&F, true); !IsNew)
    return Entry->second;
  const auto Reaches = [&](const NamedDecl *D) {
    if (!D || isLibrary(*D))
      return false;
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      return !Variable->isLocalVarDeclOrParm() &&
             !Variable->getType().isConstQualified();
    const FunctionDecl *Callee = D->getAsFunction();
    return Callee ? reachesUserState(*Callee, Known)
                  : isa<FieldDecl, RecordDecl>(D);
  };
  const bool Result = !F.hasBody() || isa<CXXMethodDecl>(F) ||
                      findIn(F.getBody(), [&](const Stmt &S) {
                        if (const auto *Set = dyn_cast<OverloadExpr>(&S))
                          return llvm::any_of(Set->decls(), Reaches);
                        const auto *E = dyn_cast<Expr>(&S);
                        return E && !E->getType().isNull() &&
                               (Reaches(declarationOf(*E)) ||
                                Reaches(E->getType()->getAsRecordDecl()));
                      });
  return Known[&F] = Result;
}

/// A template is used through its instantiations.
static bool isUnusedFunction(const Decl &D) {
  const auto *Template = dyn_cast<FunctionTemplateDecl>(&D);
  const FunctionDecl *F = D.getAsFunction();
  return F && !F->getMostRecentDecl()->isReferenced() &&
         (!Template || Template->specializations().empty());
}

// The mark is an implicit empty declaration: a preamble can be asked for the
// declarations of one kind, and for those of one file.

void markUserHeaders(ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  TranslationUnitDecl *Unit = AST.getTranslationUnitDecl();
  llvm::SetVector<FileID> Headers;
  Verdicts Known;
  for (Decl *D : Unit->decls()) {
    if (D->getLocation().isInvalid() || SM.isInSystemHeader(D->getLocation()))
      continue;
    Headers.insert(SM.getFileID(SM.getFileLoc(D->getLocation())));
    if (FunctionDecl *F = D->getAsFunction(); F && reachesUserState(*F, Known))
      F->setReferenced();
  }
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
    return D->getLexicalDeclContext()->isTranslationUnit() &&
           !isUnusedFunction(*D);
  });
  return TopLevel;
}

} // namespace thrust_tidy
