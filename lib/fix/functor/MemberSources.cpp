#include "lib/fix/functor/MemberSources.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy {

const CXXRecordDecl &patternOf(const CXXRecordDecl &Class) {
  const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern();
  return *(Pattern ? Pattern : &Class);
}

bool derivesFrom(const CXXRecordDecl &Class, const CXXRecordDecl &Pattern) {
  return declaresSameEntity(&patternOf(Class), &Pattern) ||
         (Class.hasDefinition() &&
          llvm::any_of(Class.bases(), [&](const CXXBaseSpecifier &Base) {
            const CXXRecordDecl *Inherited =
                Base.getType()->getAsCXXRecordDecl();
            return Inherited && derivesFrom(*Inherited, Pattern);
          }));
}

static const CXXRecordDecl &ownerOf(const MemberUses &Uses) {
  return *cast<CXXRecordDecl>(Uses.Field->getParent());
}

static void findFamily(const UserCode &Code, MemberUses &Uses) {
  const auto Add = [&](const CXXRecordDecl *Class) {
    if (Class && !Class->isDependentContext() &&
        !llvm::is_contained(Uses.Family, Class) &&
        derivesFrom(*Class, ownerOf(Uses)))
      Uses.Family.push_back(Class);
  };
  for (const FunctionDecl *F : Code.functions())
    Add(dyn_cast<CXXRecordDecl>(F->getDeclContext()));
  for (const Stmt *S : Code.statements())
    if (isa<CXXConstructExpr, InitListExpr, CXXParenListInitExpr>(S) &&
        !cast<Expr>(S)->getType().isNull())
      Add(cast<Expr>(S)->getType()->getAsCXXRecordDecl());
}

/// Whether \p Scope is one of the family, or the template of one.
static bool isInFamily(const DeclContext *Scope, const MemberUses &Uses) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
  return Class && (derivesFrom(*Class, ownerOf(Uses)) ||
                   llvm::any_of(Uses.Family, [&](const CXXRecordDecl *Each) {
                     return &patternOf(*Each) == Class;
                   }));
}

/// The setter whose value is \p Words, if that is a parameter or its elements.
static std::optional<MemberSetter>
setterOf(const CXXConstructorDecl &C, SourceRange Range, ArrayRef<Word> Words) {
  std::string Text;
  for (const Word &W : Words)
    Text += W.Text;
  for (const ParmVarDecl *Param : C.parameters()) {
    const std::string Name = Param->getNameAsString();
    if (llvm::is_contained({Name, "&" + Name, Name + ".data()",
                            "&" + Name + "[0]", "std::move(" + Name + ")",
                            Name + ".begin()," + Name + ".end()",
                            "thrust::raw_pointer_cast(" + Name + ".data())"},
                           Text) &&
        !Name.empty())
      return MemberSetter{
          &C, Param, Range, {Words.front().Loc, Words.back().Loc}};
  }
  return std::nullopt;
}

static void readConstructor(EditContext &Context, const CXXConstructorDecl &C,
                            MemberUses &Uses) {
  const auto Add = [&](SourceRange Range, ArrayRef<Word> Value) {
    if (const std::optional<MemberSetter> Setter = setterOf(C, Range, Value))
      Uses.Setters.push_back(*Setter);
    else
      Uses.Obstacle = "a constructor computes the member";
  };
  for (const CXXCtorInitializer *Init : C.inits()) {
    if (!Init->isWritten())
      continue;
    const ArrayRef<Word> Words = wordsOf(Context, Init->getSourceRange());
    if (Words.size() < 3)
      Uses.Obstacle = "a constructor's initialiser comes from a macro";
    else if (Init->getMember() == Uses.Field)
      Add(Init->getSourceRange(), Words.drop_front(2).drop_back());
    else
      llvm::append_range(Uses.OnHost, mentionsOf(Context, *Uses.Field,
                                                 Init->getSourceRange()));
  }
  for (const TokenRun &Mention :
       mentionsOf(Context, *Uses.Field, C.getBody()->getSourceRange())) {
    const ArrayRef<Word> Statement = Mention.statement().words();
    if (Mention.after() == "=" && Statement.begin() == Mention.words().begin())
      Add({Statement.front().Loc, Statement.back().Loc},
          Statement.drop_front(Mention.words().size() + 1));
    else
      Uses.OnHost.push_back(Mention);
  }
}

/// Finds the code that reaches the member by a way that no repair adapts.
static void findUnseenUses(EditContext &Context, const FieldDecl &Field,
                           MemberUses &Uses) {
  const UserCode &Code = Context.code();
  const auto IsOwn = [&](const FunctionDecl *F) {
    const DeclContext *Scope = F;
    while (Scope && !isInFamily(Scope, Uses))
      Scope = Scope->getParent();
    return Scope != nullptr;
  };
  for (const Expr *Use : Code.uses(Field))
    if (const FunctionDecl *User = Code.function(*Use);
        User && !IsOwn(User) &&
        (User->hasAttr<CUDADeviceAttr>() || User->hasAttr<CUDAGlobalAttr>()))
      Uses.Unseen = "other device code uses '" + Field.getNameAsString() + "'";
  for (const FunctionDecl *Method : Code.functions())
    if (const FunctionDecl *Defined = Method->getDefinition();
        Defined && Method->hasAttr<CUDADeviceAttr>() &&
        isInFamily(Method->getDeclContext(), Uses) &&
        llvm::any_of(Uses.OnDevice, [&](const TokenRun &Mention) {
          return contains(Context.SM, Defined->getSourceRange(),
                          Mention.location());
        }))
      for (const Expr *Use : Code.uses(*Method))
        if (IsOwn(Code.function(*Use)) &&
            isa<CXXConstructorDecl>(Code.function(*Use)))
          Uses.Unseen =
              "a constructor calls '" + Method->getNameAsString() + "'";
}

/// What the construction \p Creation, of a class of the family, gives the
/// member.
static const Expr *initialValue(const MemberUses &Uses, const Expr &Creation) {
  const CXXRecordDecl *Class = Creation.getType()->getAsCXXRecordDecl();
  if (const auto *Call = dyn_cast<CXXConstructExpr>(&Creation)) {
    const CXXConstructorDecl *Called = Call->getConstructor();
    if (Called->isInheritingConstructor())
      Called = Called->getInheritedConstructor().getConstructor();
    for (const MemberSetter &Setter : Uses.Setters)
      if (llvm::any_of(Setter.Constructor->redecls(), [&](const Decl *D) {
            return D->getLocation() == Called->getLocation();
          }))
        return Call->getArg(Setter.Param->getFunctionScopeIndex());
    return nullptr;
  }
  ArrayRef<Expr *> Values;
  if (const auto *List = dyn_cast<InitListExpr>(&Creation))
    Values = List->inits();
  else if (const auto *Parenthesised =
               dyn_cast<CXXParenListInitExpr>(&Creation))
    Values = Parenthesised->getInitExprs();
  if (!Class || Values.empty())
    return nullptr;
  for (const auto [Base, Value] : llvm::zip(Class->bases(), Values))
    if (const CXXRecordDecl *Inherited = Base.getType()->getAsCXXRecordDecl();
        Inherited && derivesFrom(*Inherited, ownerOf(Uses)))
      return initialValue(
          Uses, *Value->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit());
  const unsigned Position = Class->getNumBases() + Uses.Field->getFieldIndex();
  return &patternOf(*Class) == &ownerOf(Uses) && Position < Values.size() &&
                 !isa<ImplicitValueInitExpr, CXXDefaultInitExpr>(
                     Values[Position])
             ? Values[Position]
             : nullptr;
}

/// Adds \p Instance if it hands a value for the member to a base or delegates
/// that. Returns whether it has.
static bool addForwarder(EditContext &Context,
                         const CXXConstructorDecl &Instance, MemberUses &Uses) {
  const FunctionDecl *Pattern = Instance.getTemplateInstantiationPattern();
  const auto &Written =
      *cast<CXXConstructorDecl>(Pattern ? Pattern : &Instance);
  if (llvm::any_of(Uses.Setters, [&](const MemberSetter &Known) {
        return Known.Constructor == &Written;
      }))
    return false;
  for (const CXXCtorInitializer *Init : Instance.inits()) {
    const Expr *Value =
        Init->isWritten() && !Init->isAnyMemberInitializer()
            ? initialValue(Uses, *Init->getInit()->IgnoreImplicit())
            : nullptr;
    if (!Value)
      continue;
    const SourceRange Range = asWritten(*Value).getSourceRange();
    const ArrayRef<Word> Words = wordsOf(Context, Range);
    if (const auto Setter =
            Words.empty() ? std::nullopt : setterOf(Written, Range, Words)) {
      Uses.Setters.push_back(*Setter);
      return true;
    }
    Uses.Obstacle = "a constructor computes the member";
  }
  return false;
}

MemberUses usesOfMember(EditContext &Context, const FieldDecl &Field) {
  const CXXRecordDecl &Class =
      patternOf(*cast<CXXRecordDecl>(Field.getParent()));
  MemberUses Uses;
  Uses.Field = *std::next(Class.field_begin(), Field.getFieldIndex());
  findFamily(Context.code(), Uses);
  if (Uses.Field->hasInClassInitializer() && !Field.getType()->isPointerType())
    Uses.Obstacle = "the member has an initialiser";
  for (const FunctionDecl *F : Context.code().functions()) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    if (!Method || !isInFamily(Method->getParent(), Uses) ||
        &patternOf(*Method->getParent()) != Method->getParent() ||
        Method->isTemplateInstantiation() || Method->isDefaulted() ||
        Method->isDeleted())
      continue;
    if (!Method->isDefined())
      Uses.Unseen = "'" + Method->getNameAsString() + "' is defined elsewhere";
    if (!Method->doesThisDeclarationHaveABody() || !Method->getBody())
      continue;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method))
      readConstructor(Context, *Constructor, Uses);
    else
      llvm::append_range(Method->hasAttr<CUDADeviceAttr>() ? Uses.OnDevice
                                                           : Uses.OnHost,
                         mentionsOf(Context, *Uses.Field,
                                    Method->getBody()->getSourceRange()));
  }
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (const FunctionDecl *F : Context.code().functions())
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F);
          Constructor && F->doesThisDeclarationHaveABody() &&
          llvm::is_contained(Uses.Family, Constructor->getParent()))
        HasGrown |= addForwarder(Context, *Constructor, Uses);
  findUnseenUses(Context, Field, Uses);
  return Uses;
}

std::vector<TokenRun> otherMentions(EditContext &Context,
                                    const MemberSetter &Setter) {
  std::vector<TokenRun> Result =
      mentionsOf(Context, *Setter.Param, Setter.Constructor->getSourceRange());
  llvm::erase_if(Result, [&](const TokenRun &Mention) {
    return contains(Context.SM, Setter.Range, Mention.location());
  });
  return Result;
}

std::optional<MemberSource> sourceOf(EditBuilder &Edits, const MemberUses &Uses,
                                     const FunctorUses &Usage) {
  const UserCode &Code = Edits.context().code();
  SmallVector<MemberSource> Found;
  if (const Expr *Value = initialValue(Uses, *Usage.Creation))
    Found.push_back({Value, Usage.Creation});
  for (const Expr *Assignment : Usage.Assignments) {
    const auto *Plain = dyn_cast<BinaryOperator>(Assignment);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Assignment);
    const Expr *Target = Plain ? Plain->getLHS() : Operator->getArg(0);
    if (asWritten(*Target).getReferencedDeclOfCallee()->getLocation() !=
        Uses.Field->getLocation())
      continue;
    Found.push_back(
        {Plain ? Plain->getRHS() : Operator->getArg(1), Assignment});
    // What is declared before the assignment must live as long as the functor.
    const Stmt *Made = Edits.statementOf(*Usage.Creation);
    const Stmt *Set = Edits.statementOf(*Assignment);
    if (!Made || !Set || Code.parent(*Made) != Code.parent(*Set))
      Found.push_back(Found.back());
  }
  if (!Uses.Obstacle.empty())
    Edits.refuse(Uses.Obstacle);
  if (Found.size() == 1)
    return Found.front();
  Edits.refuse("'" + Uses.Field->getName() +
               "' does not get one value in one place");
  return std::nullopt;
}

} // namespace thrust_tidy
