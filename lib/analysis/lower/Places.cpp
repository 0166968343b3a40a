// The part of Lowering that emits facts, and finds the addresses of variables
// and of the objects that expressions make.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Names.h"
#include "lib/model/Symbols.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace thrust_tidy::flow {

QualType pointeeOf(QualType T) {
  if (T.isNull())
    return T;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return Array->getElementType();
  if (!isHandle(T))
    return T->getPointeeType();
  const QualType Inner = typeArgument(T, 0);
  const bool Wraps = StringRef(plainName(T)).contains("_iter");
  return Wraps || (!Inner.isNull() && Inner->isArrayType()) ? pointeeOf(Inner)
                                                            : Inner;
}

Reg Lowering::emit(Fact F) {
  F.To = Out.Registers++;
  Out.Blocks.back().Facts.push_back(F);
  return F.To;
}

Reg Lowering::member(Reg Object, FieldId F) {
  return emit({Op::Member, 0, Object, 0, F});
}

Reg Lowering::offset(Reg Pointer) {
  return Pointer <= NullReg ? Pointer : emit({Op::Offset, 0, Pointer});
}

Reg Lowering::load(Reg Address) { return emit({Op::Load, 0, Address}); }

Reg Lowering::mark(Reg Pointer, Event What, NodeId At) {
  return emit({Op::Mark, 0, Pointer, 0, unsigned(What), At});
}

Space Lowering::ownSpace() const {
  return Out.Runs == Side::Host ? Space::Host : Space::Device;
}

Reg Lowering::local(NodeId At) {
  return emit({Op::Local, 0, 0, 0, 0, At, ownSpace()});
}

void Lowering::use(UseKind Kind, Reg Pointer, Space Needs, NodeId At,
                   unsigned Part) {
  emit({Op::Use, 0, Pointer, Part, unsigned(Kind), At, Needs});
}

void Lowering::access(Reg Address, const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const bool IsVariable = Name && E.isGLValue() &&
                          !Name->getDecl()->getType()->isReferenceType() &&
                          !Name->refersToEnclosingVariableOrCapture();
  if (!IsVariable && Address > NullReg)
    use(UseKind::Access, Address, ownSpace(), Whole.node(&E));
}

void Lowering::escape(Reg Pointer, bool Writable) {
  if (Pointer > NullReg)
    emit({Op::Escape, 0, Pointer, 0, Writable});
}

void Lowering::put(Reg Address, QualType T, Reg From, NodeId At) {
  if (Whole.holdsFacts(T))
    emit({Whole.isScalar(T) ? Op::Store : Op::Copy, 0, Address, From,
          Whole.layoutOf(T), At});
}

void Lowering::initialise(Reg Address, QualType T, const Expr &Init,
                          const NamedDecl *Field) {
  if (Whole.isScalar(T))
    put(Address, T, reg(&Init), Field ? Whole.node(&Init, Field) : 0);
  else if (Init.containsErrors())
    escape(Address, true);
}

Reg Lowering::variable(const ValueDecl &D, const Expr *Mention) {
  if (const Reg Address = Parameters.lookup(&D))
    return Address;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || Variable->isInvalidDecl())
    return UnknownReg;
  if (Variable->isNRVOVariable() && !Whole.isScalar(D.getType()))
    return Returned;
  if (Variable->hasLocalStorage())
    return Mention && cast<DeclRefExpr>(Mention)
                          ->refersToEnclosingVariableOrCapture()
               ? UnknownReg
               : local(Whole.node(nullptr, &D));
  if (isLibrary(D) || D.hasAttr<CUDASharedAttr>())
    return UnknownReg;
  const StringRef Symbol = symbolSpace(*Variable);
  if (Symbol == "__managed__" || Symbol.empty() != (Out.Runs == Side::Host))
    return UnknownReg;

  return global(*Variable, ownSpace());
}

Reg Lowering::global(const VarDecl &D, Space In) {
  return member(emit({Op::Globals, 0, 0, 0, 0, Whole.node(nullptr, &D), In}),
                Whole.global(D));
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
  if (!Record)
    return offset(Object);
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
  if (isa<InitListExpr, CXXParenListInitExpr, LambdaExpr>(Parent))
    return element(*cast<Expr>(Parent), destination(*cast<Expr>(Parent)),
                   std::distance(Parent->child_begin(),
                                 llvm::find(Parent->children(), &E)));
  if (const auto *Declarations = dyn_cast<DeclStmt>(Parent))
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit() == &E)
        return Variable->hasLocalStorage() ? variable(*Variable) : UnknownReg;
  return std::nullopt;
}

Reg Lowering::destination(const Expr &E) {
  const std::optional<Reg> Place = placeOf(E);
  const Reg Address = Place ? *Place : local(Whole.node(&E));
  return E.getType()->isArrayType() ? offset(Address) : Address;
}

} // namespace thrust_tidy::flow
