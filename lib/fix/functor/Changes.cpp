#include "lib/fix/functor/Changes.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class ChangeSearch {
public:
  ChangeSearch(EditContext &Context, const Journey &Trip, const Expr &Start,
               Aspect What, bool Inclusive);

  /// Whether code in the window may change \p Path, by any name.
  bool inWindow(const ValueDecl &Root, StringRef Path, bool IsAlias = false);
  /// Whether the window calls a function that can reach \p Root by itself.
  bool inCallees(const ValueDecl &Root) const;

private:
  std::vector<MemberPath> touching(const ValueDecl &Root, StringRef Path,
                                   SourceRange Code) const;
  bool changes(const MemberPath &Found);
  bool resizes(Phrase Place, QualType Vector);
  bool throughAlias(const VarDecl &Alias, ArrayRef<MemberPath> Sources);
  bool isInStart(SourceLocation Loc) const {
    return contains(Context.SM, Start.getSourceRange(), Loc);
  }

  EditContext &Context;
  const Journey &Trip;
  const Expr &Start;
  const Aspect What;
  const bool Inclusive;
  SourceRange Window;
  llvm::DenseSet<const ValueDecl *> Followed;
};

} // namespace

/// The end of the last code that can run between \p First and a run.
static SourceLocation endOfWindow(EditContext &Context, const Journey &Trip,
                                  const Stmt &First) {
  const SourceManager &SM = Context.SM;
  SourceLocation End = SM.getExpansionRange(First.getEndLoc()).getEnd();
  for (const Expr *Run : Trip.Runs)
    for (const Stmt *S = Run;
         S && !contains(SM, S->getSourceRange(), First.getBeginLoc());
         S = Context.code().parent(*S))
      if (isa<Expr, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(S))
        End = std::max(End, SM.getExpansionRange(S->getEndLoc()).getEnd());
  return End;
}

ChangeSearch::ChangeSearch(EditContext &Context, const Journey &Trip,
                           const Expr &Start, Aspect What, bool Inclusive)
    : Context(Context), Trip(Trip), Start(Start), What(What),
      Inclusive(Inclusive) {
  const Stmt *First = &Start;
  while (isa_and_nonnull<Expr, DeclStmt>(Context.code().parent(*First)))
    First = Context.code().parent(*First);
  Window = {Inclusive ? First->getBeginLoc() : First->getEndLoc(),
            endOfWindow(Context, Trip, *First)};
}

/// The mentions of \p Path, of its parts, and of the objects that hold it.
std::vector<MemberPath> ChangeSearch::touching(const ValueDecl &Root,
                                               StringRef Path,
                                               SourceRange Code) const {
  const std::string Wanted = nameFor(Path) + "_";
  std::vector<MemberPath> Result;
  for (const Phrase &Mention : mentionsOf(Context, Root, Code)) {
    MemberPath Found = longestPath(Mention, Root.getName(), Root.getType());
    const std::string Name = nameFor(Found.Text) + "_";
    if (StringRef(Wanted).starts_with(Name) ||
        StringRef(Name).starts_with(Wanted))
      Result.push_back(std::move(Found));
  }
  return Result;
}

bool ChangeSearch::resizes(Phrase Place, QualType Vector) {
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
                               [&](const Phrase &Mention) {
                                 return resizes(Mention, Vector);
                               });
         });
}

bool ChangeSearch::changes(const MemberPath &Found) {
  const Phrase Place = Found.Mentions.front().withParentheses();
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
                 Trip.Creation->getBeginLoc()))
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
  return llvm::any_of(wordsReachedFrom(Context, Window), [&](const Phrase &W) {
    return W.after() == "(" && !isInStart(W.location()) &&
           llvm::any_of(Context.code().functions(), [&](const FunctionDecl *F) {
             const auto *Method = dyn_cast<CXXMethodDecl>(F);
             return F->getIdentifier() && F->getName() == W.text() &&
                    (Variable || (Method && !Method->isConst()));
           });
  });
}

bool mayChange(EditContext &Context, const Journey &Trip, const Expr &Start,
               const ValueDecl &Root, StringRef Path, Aspect What,
               bool Inclusive) {
  ChangeSearch Search(Context, Trip, Start, What, Inclusive);
  return Trip.Leaves || Search.inWindow(Root, Path) || Search.inCallees(Root);
}

} // namespace thrust_tidy
