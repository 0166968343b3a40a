#include "lib/fix/pointer/Results.h"
#include "lib/fix/TypeNames.h"

using namespace clang;

namespace thrust_tidy {

Results::Results(EditBuilder &Edits, const CallExpr &Call,
                 const AlgorithmCall &Model, ArrayRef<unsigned> Raw)
    : Edits(Edits), Code(Edits.context().code()), Call(Call) {
  for (const unsigned Position : Model.Returns)
    IsRaw.push_back(llvm::is_contained(Raw, Position) &&
                    Call.getArg(Position)->getType()->isPointerType());
}

const Expr *Results::user(const Expr &E) const {
  return dyn_cast_or_null<Expr>(Code.parent(Code.outermost(E)));
}

bool Results::isDiscarded(const Expr &E) const {
  const Expr &Whole = Code.outermost(E);
  const Stmt *Parent = Code.parent(Whole);
  if (const auto *If = dyn_cast_or_null<IfStmt>(Parent))
    return If->getCond() != &Whole;
  if (const auto *For = dyn_cast_or_null<ForStmt>(Parent))
    return For->getCond() != &Whole;
  if (const auto *While = dyn_cast_or_null<WhileStmt>(Parent))
    return While->getCond() != &Whole;
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(Parent))
    return Cast->getCastKind() == CK_ToVoid;
  return isa_and_nonnull<CompoundStmt, SwitchCase, LabelStmt, CXXForRangeStmt>(
      Parent);
}

bool Results::survivesCast() const {
  return IsRaw.size() < 2 || isDiscarded(Call) ||
         isa_and_nonnull<MemberExpr>(user(Call));
}

/// The left side, if \p E is an assignment of either kind.
static const Expr *assigned(const Expr *E) {
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(E))
    return Binary->getOpcode() == BO_Assign ? Binary->getLHS() : nullptr;
  const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(E);
  return Operator && Operator->getOperator() == OO_Equal ? Operator->getArg(0)
                                                         : nullptr;
}

/// The local variable that gets \p E and no other value.
const VarDecl *Results::soleHolder(const Expr &E) const {
  const Expr *Left = assigned(user(E));
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Left);
  const auto *Variable = dyn_cast_or_null<VarDecl>(
      Name && Name != &E ? Name->getDecl()
                         : Code.initialised(Code.outermost(E)));
  if (!Variable || !Variable->isLocalVarDecl() ||
      (Left && Variable->getInit() && Variable->getType()->isPointerType() &&
       !Variable->getInit()->isNullPointerConstant(
           Edits.context().AST, Expr::NPC_ValueDependentIsNotNull)))
    return nullptr;
  for (const Expr *Use : Code.uses(*Variable))
    if (Use != Left && assigned(user(*Use)) == Use)
      return nullptr;
  return Variable;
}

void Results::fetch(const Expr &Element, const Expr &Pointer, bool IsTagged) {
  const Expr *Read = &Element;
  while (isa_and_nonnull<MemberExpr>(user(*Read)))
    Read = user(*Read);
  const Expr &Whole = Code.outermost(*Read);
  const auto *Address = dyn_cast_or_null<UnaryOperator>(user(*Read));
  if (Address && Address->getOpcode() == UO_AddrOf && !IsTagged)
    return;
  const bool IsWritten = Read == &Element && assigned(user(Element)) == &Whole;
  const auto *Reference = dyn_cast_or_null<VarDecl>(Code.initialised(Whole));
  const bool IsRead = !Address &&
                      !(Reference && Reference->getType()->isReferenceType()) &&
                      ((Whole.isPRValue() && !Read->getType()->isArrayType()) ||
                       Whole.getType().isConstQualified());
  if (!IsRead && !IsWritten)
    return Edits.refuse(
        "the host needs a reference to the element that it returns");
  Fetched.insert(Element.getBeginLoc());
  Fetched.insert(Read->getBeginLoc());
  Edits.include(Element.getBeginLoc(), "thrust/device_ptr.h");
  if (!IsTagged)
    Edits.wrap(Pointer.getSourceRange(), "thrust::device_pointer_cast(", ")");
  if (IsWritten)
    return;

  ASTContext &AST = Edits.context().AST;
  const FunctionDecl *Caller = Code.function(Call);
  std::string Type;
  if (Caller && Caller->isTemplateInstantiation()) {
    const auto *First = llvm::find_if(
        ArrayRef(Call.getArgs(), Call.getNumArgs()), [&](const Expr *Arg) {
          return AST.hasSameType(Arg->getType(), Pointer.getType());
        });
    if (First == Call.getArgs() + Call.getNumArgs())
      return Edits.refuse("the type of the element has no name here");
    Type = "std::decay_t<decltype(*" + Edits.operand(**First) + ")>";
    Edits.include(Element.getBeginLoc(), "type_traits");
  } else {
    Type =
        spellType(Pointer.getType()->getPointeeType(), &Call, Element, Edits);
  }
  if (const auto *Arrow = dyn_cast<MemberExpr>(&Element)) {
    Edits.wrap(Pointer.getSourceRange(), "static_cast<" + Type + ">(*", ")");
    Edits.replace(SourceRange(Arrow->getOperatorLoc()), ".");
  } else {
    Edits.wrap(Element.getSourceRange(), "static_cast<" + Type + ">(", ")");
  }
}

void Results::followPointer(const Expr &E, bool IsTagged) {
  if (isDiscarded(E))
    return;
  const Expr *User = user(E);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  if ((Unary && Unary->getOpcode() == UO_Deref) ||
      isa_and_nonnull<ArraySubscriptExpr, MemberExpr>(User))
    return fetch(*User, E, IsTagged);
  if (IsTagged)
    Edits.wrap(E.getSourceRange(), "thrust::raw_pointer_cast(", ")");
  if (const auto *Sum = dyn_cast_or_null<BinaryOperator>(User);
      Sum && Sum->isAdditiveOp() && Sum->getType()->isPointerType())
    followPointer(*Sum, false);
  else if (const VarDecl *Holder = soleHolder(E);
           Holder && Holder->getType()->isPointerType() &&
           Followed.insert(Holder).second)
    for (const Expr *Use : Code.uses(*Holder))
      if (Code.function(*Use) == Code.function(Call))
        followPointer(*Use, false);
}

void Results::followPair(const Expr &E, bool IsTagged) {
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(user(E))) {
    if (isa<FieldDecl>(Member->getMemberDecl()) &&
        IsRaw[Member->getMemberDecl()->getName() == "second"])
      followPointer(*Member, IsTagged);
    return;
  }
  const VarDecl *Holder = soleHolder(E);
  if (!Holder || !Followed.insert(Holder).second)
    return;
  if (const auto *Parts = dyn_cast<DecompositionDecl>(Holder)) {
    for (const auto [Binding, Raw] : llvm::zip(Parts->bindings(), IsRaw))
      for (const Expr *Use :
           Raw ? Code.uses(*Binding) : ArrayRef<const Expr *>())
        followPointer(*Use, false);
    return;
  }
  for (const Expr *Use : Code.uses(*Holder))
    followPair(*Use, false);
}

void Results::repair(bool Casts, ArrayRef<Place> Dereferences) {
  if (IsRaw.size() == 2)
    followPair(Call, Casts);
  else if (IsRaw.size() == 1 && IsRaw.front())
    followPointer(Call, Casts);
  for (const Place &Dereference : Dereferences)
    if (!Fetched.contains(Dereference.Loc))
      Edits.refuse("the host dereferences the pointer that it returns");
}

} // namespace thrust_tidy
