#include "lib/driver/library/Guard.h"
#include "lib/driver/parse/CheckAction.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy {

static void object(Verdict &Out, const Twine &Reason) {
  if (!Out.Conflict.empty())
    return;
  Out.Conflict = Reason.str();
  Out.OnConflict();
}

namespace {

/// Follows which files of the header the user's code has included so far.
class Visibility : public PPCallbacks {
public:
  Visibility(const Manifest &Contents, Preprocessor &PP, Verdict &Out)
      : Contents(Contents), PP(PP), Sources(PP.getSourceManager()), Out(Out),
        Visible(Contents.Files.size()) {
    for (const auto &[Index, File] : llvm::enumerate(Contents.Files))
      Indices[File.Path] = Index;
    reveal(0);
  }

  bool isVisible(SourceLocation Loc);

  void InclusionDirective(SourceLocation Hash, const Token & /*Include*/,
                          StringRef Name, bool /*Angled*/,
                          CharSourceRange /*At*/, OptionalFileEntryRef File,
                          StringRef /*Folder*/, StringRef /*Relative*/,
                          const Module * /*Suggested*/, bool /*Imported*/,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      return;
    const unsigned Index =
        Indices.lookup(PP.getFileManager().getCanonicalName(*File));
    if (Index != 0 && Setting.empty() && SrcMgr::isSystem(Kind) &&
        isUsers(Hash) && !llvm::is_contained(Out.EarlyIncludes, Name))
      Out.EarlyIncludes.push_back(Name.str());
    if (!Visible[Index] && !Setting.empty())
      object(Out, "the macro '" + Setting + "' precedes <" + Name + ">");
    reveal(Index);
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    set(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    set(Name);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    use(Name);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    use(Name);
  }
#define THRUST_TIDY_TEST(Directive)                                            \
  using PPCallbacks::Directive;                                                \
  void Directive(SourceLocation, const Token &Name, const MacroDefinition &)   \
      override {                                                               \
    use(Name);                                                                 \
  }
  THRUST_TIDY_TEST(Ifdef)
  THRUST_TIDY_TEST(Ifndef)
  THRUST_TIDY_TEST(Elifdef)
  THRUST_TIDY_TEST(Elifndef)
#undef THRUST_TIDY_TEST

private:
  bool isUsers(SourceLocation Loc) const {
    Loc = Sources.getSpellingLoc(Loc);
    return Sources.isLocalSourceLocation(Loc) &&
           !Sources.isInSystemHeader(Loc) &&
           Sources.getFileEntryRefForID(Sources.getFileID(Loc));
  }
  void reveal(unsigned Index);
  void set(const Token &Name);
  void use(const Token &Name);

  const Manifest &Contents;
  Preprocessor &PP;
  const SourceManager &Sources;
  Verdict &Out;
  llvm::StringMap<unsigned> Indices;
  llvm::DenseMap<FileID, unsigned> IndicesByID;
  llvm::BitVector Visible;
  /// The first macro of the user's that the header has a use for.
  StringRef Setting;
};

/// Looks for uses of declarations that only the shared header provides.
class UseFinder : public ASTConsumer, DynamicRecursiveASTVisitor {
public:
  UseFinder(Visibility &Files, Verdict &Out) : Files(Files), Out(Out) {
    ShouldVisitTemplateInstantiations = true;
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    for (Decl *D : userDeclarations(AST))
      TraverseDecl(D);
  }

private:
  bool isVisible(const Decl *D) {
    // A builtin is declared where it is first used.
    const auto *Function = dyn_cast<FunctionDecl>(D);
    return (Function && Function->isImplicit()) ||
           Files.isVisible(D->getLocation()) ||
           llvm::any_of(D->redecls(), [&](const Decl *Other) {
             return Other->isFromASTFile() &&
                    Files.isVisible(Other->getLocation());
           });
  }
  bool use(const NamedDecl *D) {
    if (D && !isVisible(D))
      object(Out, "'" + D->getNameAsString() + "' is not included");
    return Out.Conflict.empty();
  }

  bool VisitNamedDecl(NamedDecl *D) override {
    return isa<NamespaceDecl>(D) ||
           use(dyn_cast<NamedDecl>(D->getCanonicalDecl()));
  }
  bool VisitUsingDecl(UsingDecl *D) override {
    return D->shadow_size() == 0 ||
           llvm::any_of(D->shadows(),
                        [&](const UsingShadowDecl *Shadow) {
                          return isVisible(Shadow->getTargetDecl());
                        }) ||
           use(D->shadow_begin()->getTargetDecl());
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override { return use(E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) override {
    return use(E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return use(E->getConstructor());
  }
  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *E) override {
    return E->requiresADL() || E->getNumDecls() == 0 ||
           llvm::any_of(E->decls(), [&](Decl *D) { return isVisible(D); }) ||
           use(*E->decls_begin());
  }
  bool VisitTypeLoc(TypeLoc Written) override {
    const Type *T = Written.getTypePtr();
    if (const auto *Alias = dyn_cast<TypedefType>(T))
      return use(Alias->getDecl());
    if (const auto *Template = dyn_cast<TemplateSpecializationType>(T))
      return use(Template->getTemplateName().getAsTemplateDecl());
    return !isa<TagType>(T) || use(T->getAsTagDecl());
  }

  Visibility &Files;
  Verdict &Out;
};

} // namespace

void Visibility::reveal(unsigned Index) {
  if (Visible[Index])
    return;
  Visible.set(Index);
  if (const auto Found = Out.Forbidden.find(Contents.Files[Index].Path);
      Found != Out.Forbidden.end())
    object(Out, Found->second);
  for (const unsigned Included : Contents.Files[Index].Includes)
    reveal(Included);
}

bool Visibility::isVisible(SourceLocation Loc) {
  if (Loc.isInvalid() || Sources.isLocalSourceLocation(Loc))
    return true;
  Loc = Sources.getExpansionLoc(Loc);
  const auto [Entry, IsNew] = IndicesByID.try_emplace(Sources.getFileID(Loc));
  if (IsNew)
    Entry->second = Indices.lookup(offsetOf(Sources, Loc).File);
  return Visible[Entry->second];
}

void Visibility::set(const Token &Name) {
  const StringRef Text = Name.getIdentifierInfo()->getName();
  if (Setting.empty() && isUsers(Name.getLocation()) && Contents.mentions(Text))
    Setting = Text;
}

void Visibility::use(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  const MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(Macro);
  if (!Latest || !isUsers(Name.getLocation()))
    return;
  // Several headers define such macros as NULL and assert.
  const MacroDirective *Own = Latest;
  while (Own && !isVisible(Own->getLocation()))
    Own = Own->getPrevious();
  if (Latest->isDefined() == (Own && Own->isDefined()))
    return;
  object(Out, "the macro '" + Macro->getName() + "' is not included");
  // With one definition, only its file could bring the macro back.
  if (!Latest->getPrevious())
    Out.StrayMacros[Macro->getName().str()] =
        offsetOf(Sources, Latest->getLocation()).File;
}

Verdict hideStrayMacros(const Verdict &First) {
  Verdict Next;
  Next.StrayMacros = First.StrayMacros;
  for (const auto &[Macro, File] : First.StrayMacros) {
    Next.Forbidden[File] =
        "the macro '" + Macro + "' is included after its use";
  }
  return Next;
}

/// A shadowed file matters only to a source that comes to include it.
static void noteShadow(const Manifest &Contents, StringRef Folder,
                       StringRef Name, Verdict &Out) {
  const std::string Reason =
      ("'" + Folder + "' has its own <" + Name + ">").str();
  const std::string Tail = ("/" + Name).str();
  bool IsHeld = false;
  for (const HeaderFile &File : Contents.Files)
    if (StringRef(File.Path).ends_with(Tail)) {
      Out.Forbidden[File.Path] = Reason;
      IsHeld = true;
    }
  if (!IsHeld)
    object(Out, Reason);
}

void guardCommand(const Header &Shared, const Command &Cmd, SourceView &View,
                  Verdict &Out) {
  for (const std::string &Flag : Cmd.Macros)
    if (!llvm::is_contained(Shared.Cmd.Macros, Flag) &&
        Shared.Contents.mentions(macroName(Flag)))
      object(Out, "the libraries may see " + Flag);
  for (const std::string &Folder :
       llvm::concat<const std::string>(Cmd.QuoteFolders, Cmd.IncludeFolders)) {
    if (llvm::is_contained(Shared.Cmd.IncludeFolders, Folder) ||
        llvm::is_contained(Shared.Cmd.QuoteFolders, Folder))
      continue;
    StringRef Absent;
    for (const StringRef Name : Shared.Contents.Searched) {
      const StringRef First = Name.split('/').first;
      if (First == Absent || !View.exists(Folder + "/" + First))
        Absent = First;
      else if (const auto Found = View.status(Folder + "/" + Name);
               Found && !Found->isDirectory())
        noteShadow(Shared.Contents, Folder, Name, Out);
    }
  }
}

std::unique_ptr<ASTConsumer> guardParse(const Header &Shared, Preprocessor &PP,
                                        Verdict &Out) {
  auto Files = std::make_unique<Visibility>(Shared.Contents, PP, Out);
  auto Finder = std::make_unique<UseFinder>(*Files, Out);
  PP.addPPCallbacks(std::move(Files));
  return Finder;
}

} // namespace thrust_tidy
