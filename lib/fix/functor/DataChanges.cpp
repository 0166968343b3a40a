#include "lib/fix/functor/DataChanges.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class ChangeSearch {
public:
  ChangeSearch(EditContext &Context, const FunctorUses &Usage,
               const Expr &Start, Aspect What, bool Inclusive);

  /// Whether code in the window may change \p Path, by any name.
  bool inWindow(const ValueDecl &Root, StringRef Path, bool IsAlias = false);
  /// Whether the window calls a function that can reach \p Root by itself.
  bool inCallees(const ValueDecl &Root) const;
  /// Whether a function that passes the functor on may change \p Path through
  /// an argument.
  bool inWrapperArguments(const ValueDecl &Root, StringRef Path);
  /// Whether those functions, or with \p WithWindow the window and its callees
  /// too, may change a member or global that \p MayBeIt accepts.
  bool byName(llvm::function_ref<bool(const DeclaratorDecl &)> MayBeIt,
              bool WithWindow);
  /// Whether the object that the local \p Alias refers to may change.
  bool behindAlias(const VarDecl &Alias);

private:
  std::vector<const CallExpr *> wrapperCalls() const;
  std::vector<MemberPath> touching(const ValueDecl &Root, StringRef Path,
                                   SourceRange Code) const;
  bool changes(const MemberPath &Found);
  bool resizes(TokenRun Place, QualType Vector);
  bool throughAlias(const VarDecl &Alias, ArrayRef<MemberPath> Sources);
  bool isInStart(SourceLocation Loc) const {
    return contains(Context.SM, Start.getSourceRange(), Loc);
  }

  EditContext &Context;
  const FunctorUses &Usage;
  const Expr &Start;
  const Aspect What;
  const bool Inclusive;
  SourceRange Window;
  llvm::DenseSet<const ValueDecl *> Followed;
};

} // namespace

/// The end of the last code that can run between \p First and a run.
static SourceLocation endOfWindow(EditContext &Context,
                                  const FunctorUses &Usage, const Stmt &First) {
  const SourceManager &SM = Context.SM;
  SourceLocation End = SM.getExpansionRange(First.getEndLoc()).getEnd();
  for (const Expr *Run : Usage.Runs)
    for (const Stmt *S = Run;
         S && !contains(SM, S->getSourceRange(), First.getBeginLoc());
         S = Context.code().parent(*S))
      if (isa<Expr, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(S))
        End = std::max(End, SM.getExpansionRange(S->getEndLoc()).getEnd());
  return End;
}

ChangeSearch::ChangeSearch(EditContext &Context, const FunctorUses &Usage,
                           const Expr &Start, Aspect What, bool Inclusive)
    : Context(Context), Usage(Usage), Start(Start), What(What),
      Inclusive(Inclusive) {
  const Stmt *First = &Start;
  while (isa_and_nonnull<Expr, DeclStmt>(Context.code().parent(*First)))
    First = Context.code().parent(*First);
  Window = {Inclusive ? First->getBeginLoc() : First->getEndLoc(),
            endOfWindow(Context, Usage, *First)};
}

/// The mentions of \p Path, of its parts, and of the objects that hold it.
std::vector<MemberPath> ChangeSearch::touching(const ValueDecl &Root,
                                               StringRef Path,
                                               SourceRange Code) const {
  const std::string Wanted = nameFor(Path) + "_";
  std::vector<MemberPath> Result;
  for (const TokenRun &Mention : mentionsOf(Context, Root, Code)) {
    MemberPath Found = longestPath(Mention, Root.getName(), Root.getType());
    const std::string Name = nameFor(Found.Text) + "_";
    if (StringRef(Wanted).starts_with(Name) ||
        StringRef(Name).starts_with(Wanted))
      Result.push_back(std::move(Found));
  }
  return Result;
}

bool ChangeSearch::resizes(TokenRun Place, QualType Vector) {
  if (Place.followsUnary("*"))
    Place = Place.grown(1, 0).withParentheses();
  if (Place.after() == "[" || (Place.before() == ":" && Place.after() == ")") ||
      ((Place.after() == "." || Place.after() == "->") &&
       llvm::is_contained({"size", "empty", "data", "begin", "end", "rbegin",
                           "rend", "cbegin", "cend", "front", "back"},
                          Place.after(2))))
    return false;
  if (!mayWrite(Context, Place, Vector))
    return false;
  const std::optional<CallAround> Call = callAround(Context.Files, Place);
  const std::vector<const FunctionDecl *> Callees =
      Call ? calleesOf(Context, *Call) : std::vector<const FunctionDecl *>();
  return Callees.empty() || llvm::any_of(Callees, [&](const FunctionDecl *F) {
           const ParmVarDecl &Param = *F->getParamDecl(Call->Index);
           if (!F->getBody())
             return true;
           return Followed.insert(&Param).second &&
                  llvm::any_of(mentionsOf(Context, Param,
                                          F->getBody()->getSourceRange()),
                               [&](const TokenRun &Mention) {
                                 return resizes(Mention, Vector);
                               });
         });
}

bool ChangeSearch::changes(const MemberPath &Found) {
  const TokenRun Place = Found.Mentions.front().withParentheses();
  const QualType Object = heldType(Found.Type);
  if (What == Aspect::Extent && containerOf(Object))
    return resizes(Place, Object);
  return mayWrite(Context, Place, Found.Type) ||
         (Found.Type->isPointerType() &&
          (What == Aspect::Contents || !isPlain(Context.AST, Object)) &&
          mayWriteThrough(Context, Place, Object));
}

/// Whether a copy of a \p T can write to something outside itself.
static bool mayWriteOutside(QualType T) {
  if (T->isPointerOrReferenceType())
    return !T->getPointeeType().isConstQualified();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || containerOf(T))
    return false;
  return llvm::any_of(Class->fields(),
                      [](const FieldDecl *Field) {
                        return mayWriteOutside(Field->getType());
                      }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return mayWriteOutside(Base.getType());
         });
}

/// \p Sources are the mentions in the initialiser of \p Alias.
bool ChangeSearch::throughAlias(const VarDecl &Alias,
                                ArrayRef<MemberPath> Sources) {
  const QualType T = Alias.getType();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || (What == Aspect::Extent && !Class->isLambda()))
    return (What == Aspect::Contents || heldType(T)->isRecordType()) &&
           inWindow(Alias, Alias.getName(), true);
  return !mentionsOf(Context, Alias, Window).empty() &&
         (!Class->isLambda() || llvm::any_of(Sources, [&](const MemberPath &P) {
           return changes(P);
         }));
}

bool ChangeSearch::inWindow(const ValueDecl &Root, StringRef Path,
                            bool IsAlias) {
  if (!Followed.insert(&Root).second)
    return false;
  for (const MemberPath &Found : touching(Root, Path, Window))
    if (((IsAlias && Inclusive) ||
         !isInStart(Found.Mentions.front().location())) &&
        changes(Found))
      return true;
  const UserCode &Code = Context.code();
  for (const DeclaratorDecl *Declared : Code.variables()) {
    const auto *Local = dyn_cast<VarDecl>(Declared);
    const Expr *Value = Local ? Local->getInit() : nullptr;
    if (!Value || Code.function(*Value) != Code.function(Start) ||
        !mayWriteOutside(Local->getType()) ||
        contains(Context.SM, Local->getSourceRange(),
                 Usage.Creation->getBeginLoc()))
      continue;
    const std::vector<MemberPath> Sources =
        touching(Root, Path, Value->getSourceRange());
    if (!Sources.empty() && throughAlias(*Local, Sources))
      return true;
  }
  return false;
}

bool ChangeSearch::inCallees(const ValueDecl &Root) const {
  const auto *Variable = dyn_cast<VarDecl>(&Root);
  if (Variable && (Variable->isLocalVarDeclOrParm() ||
                   Variable->getType().isConstQualified()))
    return false;
  return llvm::any_of(
      wordsReachedFrom(Context, Window), [&](const TokenRun &W) {
        return W.after() == "(" && !isInStart(W.location()) &&
               llvm::any_of(
                   Context.code().functions(), [&](const FunctionDecl *F) {
                     const auto *Method = dyn_cast<CXXMethodDecl>(F);
                     return F->getIdentifier() && F->getName() == W.text() &&
                            (Variable || (Method && !Method->isConst()));
                   });
      });
}

std::vector<const CallExpr *> ChangeSearch::wrapperCalls() const {
  std::vector<const CallExpr *> Calls;
  for (const Expr *Run : Usage.Runs)
    if (const auto *Call = dyn_cast<CallExpr>(Run);
        Call && Call->getDirectCallee() &&
        !isLibrary(*Call->getDirectCallee()) &&
        !runsOnDevice(*Call->getDirectCallee()))
      Calls.push_back(Call);
  return Calls;
}

bool ChangeSearch::inWrapperArguments(const ValueDecl &Root, StringRef Path) {
  for (const CallExpr *Call : wrapperCalls())
    for (const Expr *Argument : Call->arguments())
      for (const MemberPath &Found :
           touching(Root, Path, Argument->getSourceRange()))
        if (!isInStart(Found.Mentions.front().location()) && changes(Found))
          return true;
  return false;
}

bool ChangeSearch::byName(
    llvm::function_ref<bool(const DeclaratorDecl &)> MayBeIt, bool WithWindow) {
  const UserCode &Code = Context.code();
  llvm::StringMap<const DeclaratorDecl *> Suspects;
  for (const DeclaratorDecl *D : Code.variables())
    if (D->getIdentifier() && !D->getDeclContext()->isFunctionOrMethod() &&
        MayBeIt(*D))
      Suspects[D->getName()] = D;
  if (Suspects.empty())
    return false;
  std::vector<TokenRun> Words;
  if (WithWindow)
    Words = wordsReachedFrom(Context, Window);
  llvm::StringSet<> Entered;
  const auto Enter = [&](StringRef Name) {
    if (Entered.insert(Name).second)
      for (const FunctionDecl *F : Code.functions())
        if (F->getNameAsString() == Name && F->getBody() && runsOnHost(*F) &&
            F->doesThisDeclarationHaveABody() && !F->isTemplateInstantiation())
          llvm::append_range(
              Words, wordsReachedFrom(Context, F->getBody()->getSourceRange()));
  };
  for (const CallExpr *Call : wrapperCalls())
    Enter(Call->getDirectCallee()->getNameAsString());
  for (size_t I = 0; I < Words.size(); ++I) {
    TokenRun Place = Words[I];
    if (isInStart(Place.location()))
      continue;
    if (Place.after() == "(" || Place.after() == "<")
      Enter(Place.text());
    const DeclaratorDecl *Suspect = Suspects.lookup(Place.text());
    if (!Suspect)
      continue;
    while (Place.before() == "." || Place.before() == "->")
      Place = Place.grown(2, 0);
    if (changes(longestPath(Place, Suspect->getName(), Suspect->getType())))
      return true;
  }
  return false;
}

bool ChangeSearch::behindAlias(const VarDecl &Alias) {
  if (!Alias.getType()->isPointerOrReferenceType() || !Alias.getInit() ||
      isa<ParmVarDecl>(Alias))
    return false;
  const auto Changes = [&](const ValueDecl &Root, StringRef Path) {
    const auto *Next = dyn_cast<VarDecl>(&Root);
    return !Followed.contains(&Root) &&
           (inWindow(Root, Path) || inCallees(Root) ||
            inWrapperArguments(Root, Path) || (Next && behindAlias(*Next)));
  };
  const Expr *Object = &asWritten(*Alias.getInit());
  if (const auto *Address = dyn_cast<UnaryOperator>(Object);
      Address && Address->getOpcode() == UO_AddrOf)
    Object = Address->getSubExpr();
  else if (Alias.getType()->isPointerType() &&
           !containerOf(heldType(Alias.getType())))
    return false;
  if (const ValueDecl *Root = rootOf(*Object))
    return Changes(*Root, TokenRun(Context.Files,
                                   wordsOf(Context, Object->getSourceRange()))
                              .text());
  return findIn(Object, [&](const Stmt &S) {
    const ValueDecl *Part = isa<Expr>(S) ? rootOf(cast<Expr>(S)) : nullptr;
    return isa_and_nonnull<VarDecl, FieldDecl>(Part) &&
           Changes(*Part, Part->getName());
  });
}

/// Whether \p Path, as in `grid.cells`, has \p D as one of its names.
static bool isPartOf(StringRef Path, const DeclaratorDecl &D) {
  return StringRef("_" + nameFor(Path) + "_")
      .contains("_" + nameFor(D.getName()) + "_");
}

bool mayChange(EditContext &Context, const FunctorUses &Usage,
               const Expr &Start, const ValueDecl &Root, StringRef Path,
               Aspect What, bool Inclusive) {
  ChangeSearch Search(Context, Usage, Start, What, Inclusive);
  if (Usage.Leaves || Search.inWindow(Root, Path) || Search.inCallees(Root) ||
      Search.inWrapperArguments(Root, Path))
    return true;
  const auto *Variable = dyn_cast<VarDecl>(&Root);
  const bool IsAlias = Root.getType()->isPointerOrReferenceType();
  if (Variable && Search.behindAlias(*Variable))
    return true;
  // A reference may stand for any member or global of its type.
  const QualType Held = heldType(Root.getType());
  if (IsAlias && Held->isRecordType() &&
      Search.byName(
          [&](const DeclaratorDecl &D) {
            return Context.AST.hasSameUnqualifiedType(heldType(D.getType()),
                                                      Held);
          },
          true))
    return true;
  if (Variable && Variable->isLocalVarDeclOrParm() && Path == Root.getName())
    return false;
  return Search.byName(
      [&](const DeclaratorDecl &D) { return isPartOf(Path, D); }, IsAlias);
}

bool wrappersMayChange(EditContext &Context, const FunctorUses &Usage,
                       const MemberPath &Path) {
  const QualType Held = heldType(Path.Type);
  ChangeSearch Search(Context, Usage, *Usage.Creation,
                      containerOf(Held) || Path.Type->isPointerType()
                          ? Aspect::Extent
                          : Aspect::Contents,
                      false);
  const auto MayBeIt = [&](const DeclaratorDecl &D) {
    return Path.Last ? D.getLocation() == Path.Last->getLocation()
                     : Context.AST.hasSameUnqualifiedType(heldType(D.getType()),
                                                          Held);
  };
  return Search.byName(MayBeIt, false) ||
         llvm::any_of(Context.code().variables(), [&](const DeclaratorDecl *D) {
           return containerOf(Held) && D->getIdentifier() && MayBeIt(*D) &&
                  Search.inWrapperArguments(*D, D->getName());
         });
}

} // namespace thrust_tidy
