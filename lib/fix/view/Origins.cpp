#include "lib/fix/view/Origins.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class OriginSearch {
public:
  explicit OriginSearch(const UserCode &Code) : Code(Code) {}

  void addHolder(const ValueDecl &Holder);

  Origins Found;

private:
  void note(bool IsHost) { (IsHost ? Found.Host : Found.Other) = true; }
  void addValue(const Expr &Value);
  void addAddress(const Expr &Object);
  void addArguments(const ParmVarDecl &Param);
  void addInitialisers(const FieldDecl &Field);

  const UserCode &Code;
  llvm::DenseSet<const ValueDecl *> Seen;
};

} // namespace

static bool ownsHostMemory(QualType T) {
  return containerOf(T).value_or(Container()).Elements == Space::Host ||
         llvm::is_contained(
             {"std::array", "std::unique_ptr", "std::shared_ptr"},
             plainName(T));
}

static bool isNull(const Expr &Value) {
  const Expr *E = Value.IgnoreParenCasts();
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return List->getNumInits() == 0 || isNull(*List->getInit(0));
  return isa<CXXNullPtrLiteralExpr, GNUNullExpr, IntegerLiteral>(E);
}

void OriginSearch::addAddress(const Expr &Object) {
  const Expr *E = Object.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow() ? addValue(*Member->getBase())
                             : addAddress(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return addValue(*Element->getBase());
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
    return note(ownsHostMemory(Operator->getArg(0)->getType()));
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  note(Name && !Name->getDecl()->hasAttr<CUDADeviceAttr>() &&
       (!Name->getDecl()->hasAttr<CUDAConstantAttr>() ||
        Name->getDecl()->getAttr<CUDAConstantAttr>()->isImplicit()));
}

void OriginSearch::addValue(const Expr &Value) {
  const Expr *E = Value.IgnoreParenCasts();
  if (const auto *List = dyn_cast<InitListExpr>(E); List && List->getNumInits())
    return addValue(*List->getInit(0));
  if (E->getType()->isArrayType())
    return addAddress(*E);
  if (const auto *Address = dyn_cast<UnaryOperator>(E);
      Address && Address->getOpcode() == UO_AddrOf)
    return addAddress(*Address->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return addValue(*Sum->getLHS());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    addValue(*Choice->getTrueExpr());
    return addValue(*Choice->getFalseExpr());
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return addHolder(*Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return addHolder(*Member->getMemberDecl());
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(E))
    return note(ownsHostMemory(
        asWritten(*Method->getImplicitObjectArgument()).getType()));
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return note(Call->getDirectCallee() &&
                llvm::is_contained({"malloc", "calloc", "realloc"},
                                   plainName(*Call->getDirectCallee())));
  note(isa<CXXNewExpr, CXXThisExpr>(E));
}

void OriginSearch::addArguments(const ParmVarDecl &Param) {
  const auto *Function = dyn_cast<FunctionDecl>(Param.getDeclContext());
  const unsigned Index = Param.getFunctionScopeIndex();
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(Function)) {
    for (const Expr *Made : Code.constructions(*Constructor->getParent()))
      if (const auto *Call = dyn_cast<CXXConstructExpr>(Made);
          Call && declaresSameEntity(Call->getConstructor(), Constructor))
        addValue(*Call->getArg(Index));
    return;
  }
  if (!Function || Code.uses(*Function).empty())
    return note(false);
  for (const Expr *Use : Code.uses(*Function)) {
    const auto *Call =
        dyn_cast_or_null<CallExpr>(Code.parent(Code.outermost(*Use)));
    if (isa<OverloadExpr>(Use))
      continue;
    if (Call && !isa<CXXOperatorCallExpr>(Call) &&
        declaresSameEntity(Call->getDirectCallee(), Function))
      addValue(*Call->getArg(Index));
    else
      note(false);
  }
}

void OriginSearch::addInitialisers(const FieldDecl &Field) {
  const auto Add = [&](const Expr *Value) {
    if (!isa<CXXDefaultInitExpr, ImplicitValueInitExpr>(Value))
      addValue(*Value);
  };
  // A default of null is there to be replaced.
  if (const Expr *Default = Field.getInClassInitializer();
      Default && !isNull(*Default))
    addValue(*Default);
  const auto &Class = *cast<CXXRecordDecl>(Field.getParent());
  for (const CXXConstructorDecl *Declared : Class.ctors())
    if (const FunctionDecl *Defined = Declared->getDefinition())
      for (const auto *Init : cast<CXXConstructorDecl>(Defined)->inits())
        if (Init->getMember() == &Field && Init->isWritten())
          Add(Init->getInit());
  const unsigned Position = Class.getNumBases() + Field.getFieldIndex();
  for (const Expr *Made : Code.constructions(Class))
    if (const auto *List = dyn_cast<InitListExpr>(Made))
      if (Position < List->getNumInits())
        Add(List->getInit(Position));
}

void OriginSearch::addHolder(const ValueDecl &Holder) {
  if (!Seen.insert(&Holder).second)
    return;
  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  if (const auto *Param = dyn_cast<ParmVarDecl>(&Holder))
    addArguments(*Param);
  else if (const auto *Field = dyn_cast<FieldDecl>(&Holder))
    addInitialisers(*Field);
  else if (Variable && Variable->getInit())
    addValue(*Variable->getInit());
  for (const Expr *Use : Code.uses(Holder)) {
    const Expr &Place = Code.outermost(*Use);
    const Stmt *Parent = Code.parent(Place);
    const auto *Store = dyn_cast_or_null<BinaryOperator>(Parent);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(Parent);
    if (Store && Store->getOpcode() == BO_Assign && Store->getLHS() == &Place)
      addValue(*Store->getRHS());
    else if (Place.isLValue() && !Place.getType().isConstQualified() &&
             (Unary ? Unary->getOpcode() == UO_AddrOf
                    : isa_and_nonnull<CallExpr, ExplicitCastExpr>(Parent)))
      note(false);
  }
}

Origins originsOf(const UserCode &Code, const ValueDecl &Pointer) {
  OriginSearch Search(Code);
  Search.addHolder(Pointer);
  return Search.Found;
}

} // namespace thrust_tidy
