#include "lib/source/UserCode.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace thrust_tidy {

class UserCode::Indexer {
public:
  Indexer(UserCode &Code, const PrecompiledCode &Earlier)
      : Code(Code), Earlier(Earlier) {}

  template <typename Range> void addAll(const Range &Declarations) {
    for (const Decl *D : Declarations)
      if (!D->isImplicit() && !isLibrary(*D))
        add(D);
  }

private:
  void add(const Decl *D) {
    if (!D || !Seen.insert(D).second)
      return;
    if (const auto *Name = dyn_cast<NamedDecl>(D))
      if (Name->getIdentifier() &&
          D->getDeclContext()->getRedeclContext()->isFileContext())
        Code.Named[Name->getName()].push_back(Name);
    if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D))
      addAll(cast<DeclContext>(D)->decls());
    else if (const auto *Function = dyn_cast<FunctionDecl>(D))
      addFunction(*Function, nullptr);
    else if (const auto *Functions = dyn_cast<FunctionTemplateDecl>(D))
      addTemplate(*Functions);
    else if (const auto *Classes = dyn_cast<ClassTemplateDecl>(D))
      addTemplate(*Classes);
    else if (const auto *Friend = dyn_cast<FriendDecl>(D))
      add(Friend->getFriendDecl());
    else if (const auto *Variable = dyn_cast<VarDecl>(D))
      addInitialiser(*Variable, Variable->getInit(), {});
    else if (const auto *Field = dyn_cast<FieldDecl>(D))
      addInitialiser(*Field, Field->getInClassInitializer(), {});
  }

  template <typename Template> auto instancesOf(const Template &T) {
    auto All = llvm::to_vector(T.specializations());
    const auto Rank = [&](const Decl *D) {
      const auto Found = Earlier.Ranks.find(D->getCanonicalDecl());
      return Found == Earlier.Ranks.end() ? ~0U : Found->second;
    };
    llvm::stable_sort(
        All, [&](const Decl *A, const Decl *B) { return Rank(A) < Rank(B); });
    llvm::append_range(Code.Instances, All);
    return All;
  }

  template <typename Template> void addTemplate(const Template &T) {
    add(T.getTemplatedDecl());
    for (const Decl *Instance : instancesOf(T))
      add(Instance);
  }

  void addInitialiser(const DeclaratorDecl &D, const Expr *Value, Place At) {
    Code.Variables.push_back(&D);
    if (!Value)
      return;
    Code.Initialised[Value] = &D;
    addStatement(Value, At);
  }

  void addFunction(const FunctionDecl &F, const Stmt *Parent) {
    Code.Functions.push_back(&F);
    if (!F.doesThisDeclarationHaveABody())
      return;
    llvm::append_range(Code.Variables, F.parameters());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
      for (const CXXCtorInitializer *Init : Constructor->inits()) {
        if (Init->isAnyMemberInitializer())
          Code.Initialised[Init->getInit()] = Init->getAnyMember();
        addStatement(Init->getInit(), {nullptr, &F});
      }
    addStatement(F.getBody(), {Parent, &F});
  }

  static bool isPattern(const FunctionDecl *F) {
    return F && F->isDependentContext();
  }

  /// Iterative, because a long chain of operators is a deep tree.
  void addStatement(const Stmt *Root, Place RootPlace) {
    SmallVector<std::pair<const Stmt *, Place>> Pending{{Root, RootPlace}};
    while (!Pending.empty()) {
      const auto [S, At] = Pending.pop_back_val();
      if (!S)
        continue;
      const auto [Known, IsNew] = Code.Places.try_emplace(S, At);
      if (IsNew) {
        Code.Statements.push_back(S);
        note(*S, {S, At.Function});
      } else if (isPattern(Known->second.Function) && !isPattern(At.Function)) {
        // A template shares the nodes that need no change with its
        // instantiations. They count as the first instantiation's.
        Known->second = At;
      } else {
        continue;
      }
      const size_t First = Pending.size();
      for (const Stmt *Child : S->children())
        Pending.push_back({Child, {S, At.Function}});
      std::reverse(Pending.begin() + First, Pending.end());
    }
  }

  void note(const Stmt &S, Place Inside) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D))
          addInitialiser(*Variable, Variable->getInit(), Inside);
        else
          add(D);
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      Code.Uses[Name->getDecl()->getCanonicalDecl()].push_back(Name);
    } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
      Code.Uses[Member->getMemberDecl()->getCanonicalDecl()].push_back(Member);
    } else if (const auto *Set = dyn_cast<OverloadExpr>(&S)) {
      for (const NamedDecl *D : Set->decls()) {
        const Decl *Candidate = D->getUnderlyingDecl();
        if (const FunctionDecl *Function = Candidate->getAsFunction())
          Candidate = Function;
        Code.Uses[Candidate->getCanonicalDecl()].push_back(Set);
      }
    } else if (isa<CXXConstructExpr, InitListExpr, CXXParenListInitExpr,
                   CXXUnresolvedConstructExpr, LambdaExpr>(S)) {
      noteConstruction(cast<Expr>(S));
    }
  }

  void noteConstruction(const Expr &E) {
    if (E.getType().isNull())
      return;
    if (const CXXRecordDecl *Class = E.getType()->getAsCXXRecordDecl())
      Code.Constructions[Class->getCanonicalDecl()].push_back(&E);
    const auto *Lambda = dyn_cast<LambdaExpr>(&E);
    if (!Lambda)
      return;
    addFunction(*Lambda->getCallOperator(), Lambda);
    if (const FunctionTemplateDecl *Generic =
            Lambda->getDependentCallOperator())
      for (const FunctionDecl *Instance : instancesOf(*Generic))
        addFunction(*Instance, Lambda);
  }

  UserCode &Code;
  const PrecompiledCode &Earlier;
  llvm::DenseSet<const Decl *> Seen;
};

UserCode::UserCode(ASTContext &AST, const PrecompiledCode &Earlier) : AST(AST) {
  Indexer Index(*this, Earlier);
  Index.addAll(Earlier.Declarations);
  Index.addAll(AST.getTranslationUnitDecl()->noload_decls());
  Naming = sideNamingIn(nonSystemFiles(AST.getSourceManager(), Earlier),
                        Functions, AST);
}

/// The operand of \p S if \p S is parentheses or is not written at all.
static const Expr *wrapped(const Stmt &S) {
  if (isa<ParenExpr, ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr,
          CXXBindTemporaryExpr>(S))
    return cast<Expr>(*S.child_begin());
  return nullptr;
}

const Expr &UserCode::outermost(const Expr &E) const {
  const Expr *Outer = &E;
  while (parent(*Outer) && wrapped(*parent(*Outer)))
    Outer = cast<Expr>(parent(*Outer));
  return *Outer;
}

template <typename Map, typename Key>
static auto entries(const Map &Index, const Key &K) {
  const auto Found = Index.find(K);
  using Entries = decltype(ArrayRef(Found->second));
  return Found == Index.end() ? Entries() : Entries(Found->second);
}

ArrayRef<const Expr *> UserCode::uses(const Decl &D) const {
  return entries(Uses, D.getCanonicalDecl());
}

ArrayRef<const Expr *>
UserCode::constructions(const CXXRecordDecl &Class) const {
  return entries(Constructions, Class.getCanonicalDecl());
}

ArrayRef<const NamedDecl *> UserCode::named(StringRef Name) const {
  return entries(Named, Name);
}

const Expr &asWritten(const Expr &E) {
  if (const Expr *Inner = wrapped(E))
    return asWritten(*Inner);
  const auto *Copy = dyn_cast<CXXConstructExpr>(&E);
  if (Copy && !isa<CXXTemporaryObjectExpr>(Copy) && Copy->getNumArgs() > 0 &&
      Copy->getParenOrBraceRange().isInvalid() && !Copy->isListInitialization())
    return asWritten(*Copy->getArg(0));
  return E; // NOLINT(bugprone-return-const-ref-from-parameter): the AST owns
            // it.
}

} // namespace thrust_tidy
