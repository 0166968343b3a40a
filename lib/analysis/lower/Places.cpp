// The part of Lowering that finds the addresses of variables, and of the
// objects that expressions make.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Symbols.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace thrust_tidy::lower {

void Lowering::initialise(Reg Address, QualType T, const Expr &Init,
                          const NamedDecl *Field) {
  if (Whole.isScalar(T))
    put(Address, T, reg(&Init), Field ? Whole.node(&Init, Field) : NoNode);
  else if (Init.containsErrors())
    escape(Address, true);
  else if (isa<ImplicitValueInitExpr>(Init))
    clear(Address, T);
}

void Lowering::clear(Reg Address, QualType T) {
  if (const std::optional<Scalar> Holds = Whole.scalarOf(T))
    return store(Address, Holds == Scalar::Number ? number(0) : NullReg,
                 *Holds);
  if (const RecordDecl *Class = T->getAsRecordDecl();
      Class && !Class->isUnion())
    for (const FieldDecl *Field : Class->fields())
      clear(member(Address, Whole.field(*Field)), Field->getType());
}

Reg Lowering::variable(const ValueDecl &D, const Expr *Mention) {
  if (const Reg Address = Regs.Variables.lookup(&D))
    return Address;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || Variable->isInvalidDecl())
    return UnknownReg;
  if (Variable->isNRVOVariable() && !Whole.isScalar(D.getType()))
    return Returned;
  if (Variable->hasLocalStorage()) {
    if (Mention &&
        cast<DeclRefExpr>(Mention)->refersToEnclosingVariableOrCapture())
      return UnknownReg;
    return Regs.Variables[&D] = local(Whole.node(nullptr, &D));
  }
  if (isLibrary(D))
    return UnknownReg;
  if (D.hasAttr<CUDASharedAttr>()) {
    const llvm::SaveAndRestore Hoisted(InPrologue, true);
    return Regs.Variables[&D] = define(Shared{
               Variable->hasExternalStorage() ? 0 : sizeOf(D.getType(), AST),
               Whole.node(nullptr, &D)});
  }
  const StringRef Symbol = symbolSpace(*Variable);
  if (Symbol == "__managed__" || Symbol.empty() == (Out.Runs == Side::Host)) {
    const Reg Address = global(
        *Variable, Symbol == "__managed__" ? Space::Managed : ownSpace());
    return Regs.Variables[&D] = Address;
  }
  // A function for both sides may name it only for the device's sake.
  if (Symbol.empty() || !Mention || !Function || runsOnDevice(*Function))
    return UnknownReg;
  return define(Global{Whole.field(D), Space::Unknown, node(*Mention, &D)});
}

Reg Lowering::global(const VarDecl &D, Space In) {
  const llvm::SaveAndRestore Hoisted(InPrologue, true);
  return define(Global{Whole.global(D), In, Whole.node(nullptr, &D)});
}

Reg Lowering::exactElement(Reg Array, const Expr &Index) {
  Expr::EvalResult Known;
  if (!Array || Index.isValueDependent() || !Index.EvaluateAsInt(Known, AST))
    return UnknownReg;
  const FieldId F = elementField(Known.Val.getInt().getLimitedValue());
  return F ? member(Array, F) : UnknownReg;
}

Reg Lowering::decay(const Expr &E) {
  Reg Bytes = UnknownReg;
  if (const ConstantArrayType *Array =
          AST.getAsConstantArrayType(E.getType())) {
    const auto *Named = dyn_cast_or_null<DeclaratorDecl>(declarationOf(E));
    const ArrayTypeLoc Written = Named && Named->getTypeSourceInfo()
                                     ? Named->getTypeSourceInfo()
                                           ->getTypeLoc()
                                           .getAsAdjusted<ArrayTypeLoc>()
                                     : ArrayTypeLoc();
    const Expr *Bound = Written ? Written.getSizeExpr() : nullptr;
    Bytes = bytes(Bound && !Bound->isValueDependent()
                      ? lowerConstant(*Bound)
                      : number(Array->getSExtSize()),
                  Array->getElementType());
  }
  return define(Decay{reg(&E), Bytes, node(E)});
}

Reg Lowering::thisPointer() {
  if (!CapturedThis)
    return This;
  const Reg Held = member(This, Whole.field(*CapturedThis));
  return CapturedThis->getType()->isPointerType() ? load(Held) : Held;
}

Reg Lowering::initialised(const CXXCtorInitializer &Init) {
  Reg Address = This;
  if (const IndirectFieldDecl *Nested = Init.getIndirectMember())
    for (const NamedDecl *Link : Nested->chain())
      Address = member(Address, Whole.field(*cast<ValueDecl>(Link)));
  else if (const FieldDecl *Field = Init.getMember())
    Address = member(Address, Whole.field(*Field));
  return Address;
}

/// The address of what the child \p Index of \p List initialises.
Reg Lowering::element(const Expr &List, Reg Object, unsigned Index) {
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  if (!Record) {
    const ConstantArrayType *Array = AST.getAsConstantArrayType(List.getType());
    return Array && elementField(Array->getZExtSize() - 1)
               ? member(Object, elementField(Index))
               : offset(Object);
  }
  const auto *Braced = dyn_cast<InitListExpr>(&List);
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  const unsigned Bases = Class ? Class->getNumBases() : 0;
  if (Index < Bases ||
      (Braced && Braced->isSemanticForm() && Braced->isTransparent()))
    return Object;
  Index -= Bases;
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() && Index-- == 0)
      return member(Object, Whole.field(*Field));
  return UnknownReg;
}

/// Whether \p Outer yields the very object that its child \p Inner makes.
static bool yields(const Stmt &Outer, const Expr &Inner) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Outer))
    return Choice->getCond() != &Inner;
  if (const auto *Comma = dyn_cast<BinaryOperator>(&Outer))
    return Comma->isCommaOp() && Comma->getRHS() == &Inner;
  if (const auto *Cast = dyn_cast<CastExpr>(&Outer))
    return llvm::is_contained(
        {CK_NoOp, CK_ConstructorConversion, CK_UserDefinedConversion},
        Cast->getCastKind());
  return isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, CompoundLiteralExpr>(
      Outer);
}

std::optional<Reg> Lowering::placeOf(const Expr &E) {
  const Stmt *Parent = Parents ? Parents->getParent(&E) : nullptr;
  if (!Parent) {
    if (const CXXCtorInitializer *Init = Inits.lookup(&E))
      return initialised(*Init);
    const auto *Global = dyn_cast<VarDecl>(&Subject);
    if (Global && Global->getAnyInitializer() == &E)
      return member(UnknownReg, Whole.field(*Global));
    return std::nullopt;
  }
  if (yields(*Parent, E))
    return placeOf(*cast<Expr>(Parent));
  if (isa<MaterializeTemporaryExpr>(Parent)) {
    const auto *Copy = dyn_cast_or_null<CXXConstructExpr>(
        Parents->getParentIgnoreParenImpCasts(const_cast<Stmt *>(Parent)));
    return Copy && Copy->isElidable() ? std::optional(destination(*Copy))
                                      : std::nullopt;
  }
  if (isa<ReturnStmt>(Parent))
    return Returned;
  if (const auto *New = dyn_cast<CXXNewExpr>(Parent);
      New && New->getInitializer() == &E)
    return New->isArray() ? offset(reg(New)) : reg(New);
  if (isa<InitListExpr, CXXParenListInitExpr, LambdaExpr>(Parent)) {
    if (!Positions.contains(&E))
      for (const auto [Index, Child] : llvm::enumerate(Parent->children()))
        Positions[Child] = Index;
    return element(*cast<Expr>(Parent), destination(*cast<Expr>(Parent)),
                   Positions.lookup(&E));
  }
  if (const auto *Declarations = dyn_cast<DeclStmt>(Parent))
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit() == &E)
        return Variable->hasLocalStorage() ? variable(*Variable) : UnknownReg;
  return std::nullopt;
}

Reg Lowering::destination(const Expr &E) {
  const std::optional<Reg> Place = placeOf(E);
  return Place ? *Place : local(node(E));
}

} // namespace thrust_tidy::lower
