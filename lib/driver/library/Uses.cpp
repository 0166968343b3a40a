#include "lib/driver/library/Uses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace thrust_tidy {

static bool isInstantiated(const Decl *D) {
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D))
    return Function->isTemplateInstantiation();
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(D))
    return isTemplateInstantiation(Variable->getTemplateSpecializationKind());
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(D);
  return Class &&
         isTemplateInstantiation(Class->getTemplateSpecializationKind());
}

/// Null if \p D is not an instance.
static const Decl *patternOf(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->getTemplateInstantiationPattern();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->getTemplateInstantiationPattern();
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  return Class ? Class->getTemplateInstantiationPattern() : nullptr;
}

/// The first declaration in \p D that could change a lookup in a library which
/// compiles without it.
static const Decl *findInfluence(const Decl *D, const Visibility &Files) {
  const auto *Named = dyn_cast<NamedDecl>(D);
  if (Named && Named->getIdentifier() &&
      !Files.contents().Identifiers.has(Named->getName()))
    return nullptr;
  if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D)->noload_decls())
      if (const Decl *Found = findInfluence(Member, Files))
        return Found;
    return nullptr;
  }
  // A global type or variable cannot hide another, and can only clash with it.
  const bool MayHide =
      !D->getDeclContext()->getRedeclContext()->isTranslationUnit();
  return Named && !isa<CXXMethodDecl>(D) &&
                 (MayHide || D->getAsFunction() ||
                  isa<UsingDirectiveDecl, UsingDecl,
                      ClassTemplateSpecializationDecl,
                      VarTemplateSpecializationDecl>(D)) &&
                 Files.precedesOtherLibrary(D->getLocation())
             ? D
             : nullptr;
}

namespace {

class UseFinder : public ASTConsumer, DynamicRecursiveASTVisitor {
public:
  UseFinder(Visibility &Files, Verdict &Out,
            std::function<bool(const Decl &)> IsFollowed)
      : Files(Files), Out(Out), IsFollowed(std::move(IsFollowed)) {
    ShouldVisitTemplateInstantiations = true;
  }

  void HandleTagDeclDefinition(TagDecl *D) override {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
      Instantiated.push_back(Class);
    follow(D);
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      follow(D);
    return true;
  }
  /// These are loaded, not made, and may come during the walk.
  void HandleInterestingDecl(DeclGroupRef /*Group*/) override {}
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override { follow(D); }

  void HandleTranslationUnit(ASTContext &AST) override {
    Files.finish();
    for (Decl *D : AST.getTranslationUnitDecl()->noload_decls()) {
      if (!Out.Conflict.empty())
        return;
      if (D->isFromASTFile() || D->isImplicit() ||
          D->getLocation().isInvalid() ||
          !Files.precedesIncludes(D->getLocation()))
        continue;
      if (const Decl *Early =
              Files.contents().InOrder ? findInfluence(D, Files) : nullptr) {
        Out.object("a declaration precedes a library that may see it");
        Files.endEarlyIncludes(Early->getLocation());
      }
      TraverseDecl(D);
    }
    // Each instance comes by itself.
    ShouldVisitTemplateInstantiations = false;
    for (Decl *D : Followed)
      if (Out.Conflict.empty())
        traverseInstance(*D);
    // Overloads that lose may have instantiated templates that are not
    // included.
    for (const ClassTemplateSpecializationDecl *Class : Instantiated)
      if (isVisible(Class->getSpecializedTemplate(), {}))
        useDefinition(Class, {});
  }

private:
  void follow(Decl *D) {
    if (const Decl *Pattern = patternOf(*D);
        Pattern && Pattern->isFromASTFile() && IsFollowed(*Pattern))
      Followed.push_back(D);
  }
  /// Members come by themselves if they have code.
  void traverseInstance(Decl &D) {
    const llvm::SaveAndRestore Inside(InInstantiation, true);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
      for (Decl *Member : Class->decls())
        if (isa<FieldDecl, TypedefNameDecl, StaticAssertDecl>(Member))
          TraverseDecl(Member);
      for (const CXXBaseSpecifier &Base : Class->bases())
        useDefinition(Base.getType()->getAsCXXRecordDecl(), {});
    } else if (auto *Variable = dyn_cast<VarDecl>(&D)) {
      TraverseStmt(Variable->getInit());
    } else {
      TraverseDecl(&D);
    }
  }

  bool isVisible(const Decl *D, SourceLocation At) {
    // A builtin is declared where it is first used.
    const auto *Function = dyn_cast<FunctionDecl>(D);
    return (Function && Function->isImplicit()) ||
           Files.isVisible(D->getLocation(), At) ||
           llvm::any_of(D->redecls(), [&](const Decl *Other) {
             return Other->isFromASTFile() &&
                    Files.isVisible(Other->getLocation(), At);
           });
  }
  bool refuse(const NamedDecl *D, SourceLocation At) {
    if (Out.Conflict.empty())
      Files.endEarlyIncludes(At);
    Out.object("'" + D->getNameAsString() + "' is not included");
    return false;
  }
  /// A template is instantiated with what is included at the end.
  SourceLocation when(SourceLocation At) const {
    return InInstantiation ? SourceLocation() : At;
  }
  bool use(const NamedDecl *D, SourceLocation At) {
    return !D || isVisible(D, when(At)) || refuse(D, At);
  }
  /// Another file may have completed the class, or specialised its template.
  bool useDefinition(const CXXRecordDecl *Class, SourceLocation At) {
    Class = Class ? Class->getDefinition() : nullptr;
    if (!Class)
      return true;
    const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
    return Files.isVisible((Pattern ? Pattern : Class)->getLocation(),
                           when(At)) ||
           refuse(Class, At);
  }

  bool TraverseDecl(Decl *D) override {
    const llvm::SaveAndRestore Inside(InInstantiation,
                                      InInstantiation || isInstantiated(D));
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitNamedDecl(NamedDecl *D) override {
    return isa<NamespaceDecl>(D) ||
           use(dyn_cast<NamedDecl>(D->getCanonicalDecl()), D->getLocation());
  }
  bool VisitFieldDecl(FieldDecl *D) override {
    return useDefinition(D->getType()->getAsCXXRecordDecl(), D->getLocation());
  }
  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *E) override {
    return useDefinition(E->getTypeOfArgument()->getAsCXXRecordDecl(),
                         E->getBeginLoc());
  }
  bool VisitUsingDecl(UsingDecl *D) override {
    return D->shadow_size() == 0 ||
           llvm::any_of(D->shadows(),
                        [&](const UsingShadowDecl *Shadow) {
                          return isVisible(Shadow->getTargetDecl(),
                                           when(D->getLocation()));
                        }) ||
           use(D->shadow_begin()->getTargetDecl(), D->getLocation());
  }
  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) override {
    // Clang declares `std` by itself.
    return D->getNominatedNamespace()->isStdNamespace() ||
           use(D->getNominatedNamespaceAsWritten(), D->getLocation());
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return use(E->getDecl(), E->getLocation()) &&
           use(E->getFoundDecl(), E->getLocation());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return use(E->getMemberDecl(), E->getExprLoc());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return use(E->getConstructor(), E->getLocation());
  }
  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *E) override {
    const SourceLocation At = E->getNameLoc();
    const auto IsHidden = [&](const Decl *D) {
      return !isVisible(D, when(At));
    };
    // An instantiation shows which overload of a shared header is chosen, but
    // not whether that was included in time.
    const bool Differs =
        Files.precedesOtherLibrary(At)
            ? llvm::any_of(E->decls(), IsHidden)
            : !E->requiresADL() && llvm::all_of(E->decls(), IsHidden);
    return E->getNumDecls() == 0 || !Differs || refuse(*E->decls_begin(), At);
  }
  bool VisitTypeLoc(TypeLoc Written) override {
    const clang::Type *T = Written.getTypePtr();
    const SourceLocation At = Written.getBeginLoc();
    if (const auto *Alias = dyn_cast<TypedefType>(T))
      return use(Alias->getDecl(), At);
    if (const auto *Template = dyn_cast<TemplateSpecializationType>(T))
      return use(Template->getTemplateName().getAsTemplateDecl(), At) &&
             (!Files.precedesOtherLibrary(At) ||
              useDefinition(T->getAsCXXRecordDecl(), At));
    if (const auto *Using = dyn_cast<UsingType>(T))
#if LLVM_VERSION_MAJOR >= 22
      return use(Using->getDecl(), At);
#else
      return use(Using->getFoundDecl(), At);
#endif
    return !isa<TagType>(T) || use(T->getAsTagDecl(), At);
  }

  Visibility &Files;
  Verdict &Out;
  std::function<bool(const Decl &)> IsFollowed;
  std::vector<Decl *> Followed;
  std::vector<const ClassTemplateSpecializationDecl *> Instantiated;
  bool InInstantiation = false;
};

} // namespace

std::unique_ptr<ASTConsumer>
findUses(Visibility &Files, Verdict &Out,
         std::function<bool(const Decl &)> IsFollowed) {
  return std::make_unique<UseFinder>(Files, Out, std::move(IsFollowed));
}

} // namespace thrust_tidy
