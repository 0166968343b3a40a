#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"

using namespace clang;

namespace thrust_tidy {

bool isPlain(const ASTContext &AST, QualType T) {
  T = AST.getBaseElementType(T);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class)
    return !T->isDependentType();
  return Class->hasDefinition() && !Class->isDynamicClass() &&
         Class->hasTrivialDestructor() &&
         (Class->hasTrivialCopyConstructor() || isLibrary(*Class));
}

/// Extends \p Path by a dereference or a data member, if one follows.
static bool step(MemberPath &Path) {
  const Phrase Place = Path.Mentions.front().withParentheses();
  const bool Pointer = Path.Type->isPointerType();
  const QualType Object = heldType(Path.Type);
  if (containerOf(Object))
    return false;
  if (Place.after() != (Pointer ? "->" : ".")) {
    if (!Pointer || !Place.followsUnary("*") || Place.after() == "[" ||
        Place.after() == "++" || Place.after() == "--")
      return false;
    Path = {"*" + Path.Text, Object, nullptr, {Place.grown(1, 0)}};
    return true;
  }
  const auto *Field =
      dyn_cast_or_null<FieldDecl>(memberNamed(Object, Place.after(2)));
  if (!Field)
    return false;
  QualType T = Field->getType();
  if (Object.isConstQualified() && !Field->isMutable() && !T->isReferenceType())
    T.addConst();
  const bool Star = StringRef(Path.Text).starts_with("*");
  Path = {Path.Text.substr(Star) + (Pointer || Star ? "->" : ".") +
              Field->getNameAsString(),
          T.getNonReferenceType(),
          Field,
          {Place.grown(0, 2)}};
  return true;
}

MemberPath longestPath(const Phrase &Root, StringRef Text, QualType T) {
  MemberPath Path{Text.str(), T.getNonReferenceType(), nullptr, {Root}};
  while (step(Path))
    ;
  return Path;
}

std::optional<std::vector<MemberPath>> pathsFrom(EditContext &Context,
                                                 ArrayRef<Phrase> Roots,
                                                 StringRef Text, QualType T,
                                                 bool Through) {
  const auto IsEnd = [&](QualType End) {
    const QualType Object = heldType(End);
    // A pointer to a struct that owns memory is a pointer to a host object.
    return containerOf(Object) || isPlain(Context.AST, Object) ||
           (End->isPointerType() && Object->isIncompleteType());
  };
  std::vector<MemberPath> Result;
  for (const Phrase &Root : Roots) {
    MemberPath Path{Text.str(), T.getNonReferenceType(), nullptr, {Root}};
    if (Through && !step(Path))
      return std::nullopt;
    while (!IsEnd(Path.Type))
      if (!step(Path))
        return std::nullopt;
    const auto Same = llvm::find_if(
        Result, [&](const MemberPath &P) { return P.Text == Path.Text; });
    if (Same == Result.end())
      Result.push_back(std::move(Path));
    else
      Same->Mentions.push_back(Path.Mentions.front());
  }
  return Result;
}

bool isWritten(EditContext &Context, const MemberPath &Path) {
  return llvm::any_of(Path.Mentions, [&](const Phrase &Mention) {
    return mayWrite(Context, Mention, Path.Type);
  });
}

void refuseRace(EditBuilder &Edits, ArrayRef<Phrase> Mentions) {
  for (const Phrase &Mention : Mentions) {
    Phrase Place = Mention.withParentheses();
    if (Place.followsUnary("*"))
      Place = Place.grown(1, 0).withParentheses();
    while (Place.after() == "." || Place.after() == "->" ||
           Place.precedes("[ 0 ]"))
      Place = Place.after() == "[" ? Place.withBrackets() : Place.grown(0, 2);
    if (Place.isAssigned() &&
        (Place.after() != "=" ||
         Place.statement().text().count(Place.text()) > 1))
      Edits.refuse("all threads update '" + Place.text() +
                   "', which needs an atomic or a reduction");
  }
}

static bool isHostMemory(const UserCode &Code, const Expr &Value,
                         unsigned Depth) {
  const Expr *E = Value.IgnoreParenCasts();
  if (const auto *List = dyn_cast<InitListExpr>(E); List && List->getNumInits())
    return isHostMemory(Code, *List->getInit(0), Depth);
  if (isa<CXXNewExpr>(E) || E->getType()->isArrayType())
    return true;
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(E))
    return containerOf(Method->getObjectType())
               .value_or(Container())
               .Elements == Space::Host;
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return Call->getDirectCallee() &&
           llvm::is_contained({"malloc", "calloc", "realloc"},
                              plainName(*Call->getDirectCallee()));
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || Depth == 0)
    return false;
  const auto *Param = dyn_cast<ParmVarDecl>(Variable);
  const auto *Constructor =
      dyn_cast<CXXConstructorDecl>(Variable->getDeclContext());
  if (!Param || !Constructor)
    return Variable->getInit() &&
           isHostMemory(Code, *Variable->getInit(), Depth - 1);
  return llvm::any_of(
      Code.constructions(*Constructor->getParent()), [&](const Expr *Made) {
        const auto *Call = dyn_cast<CXXConstructExpr>(Made);
        return Call &&
               declaresSameEntity(Call->getConstructor(), Constructor) &&
               isHostMemory(Code, *Call->getArg(Param->getFunctionScopeIndex()),
                            Depth - 1);
      });
}

void refuseHostPointer(EditBuilder &Edits, const MemberPath &Path) {
  if (!Path.Last || !Path.Type->isPointerType())
    return;
  const UserCode &Code = Edits.context().code();
  const auto &Class = *cast<CXXRecordDecl>(Path.Last->getParent());
  SmallVector<const Expr *> Values{Path.Last->getInClassInitializer()};
  for (const CXXConstructorDecl *Declared : Class.ctors())
    if (const FunctionDecl *Defined = Declared->getDefinition())
      for (const auto *Init : cast<CXXConstructorDecl>(Defined)->inits())
        if (Init->getMember() == Path.Last)
          Values.push_back(Init->getInit());
  const unsigned Position = Class.getNumBases() + Path.Last->getFieldIndex();
  for (const Expr *Made : Code.constructions(Class))
    if (const auto *List = dyn_cast<InitListExpr>(Made))
      if (Position < List->getNumInits())
        Values.push_back(List->getInit(Position));
  for (const Expr *Use : Code.uses(*Path.Last))
    if (const auto *Store = dyn_cast_or_null<BinaryOperator>(Code.parent(*Use)))
      if (Store->getOpcode() == BO_Assign)
        Values.push_back(Store->getRHS());
  if (llvm::any_of(Values, [&](const Expr *Value) {
        return Value && isHostMemory(Code, *Value, 3);
      }))
    Edits.refuse("'" + Path.Last->getName() + "' points to host memory too");
}

} // namespace thrust_tidy
