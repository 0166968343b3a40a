// The part of Lowering that emits single facts.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace thrust_tidy::lower {

void Lowering::emit(Fact F) {
  (InPrologue ? Prologue : Out.Blocks.back().Facts).push_back(std::move(F));
}

Reg Lowering::member(Reg Object, FieldId F) {
  const FieldDecl *Field = Whole.fieldDecl(F);
  if (!Field || Field->isBitField() || Field->isInvalidDecl() ||
      Field->getParent()->isInvalidDecl() ||
      Field->getParent()->isDependentContext() ||
      !Field->getParent()->isCompleteDefinition())
    return define(Member{Object, F});
  return define(
      Member{Object, F, AST.getFieldOffset(Field) / AST.getCharWidth()});
}

Reg Lowering::member(Reg Object, ArrayRef<FieldId> Fields) {
  for (const FieldId F : Fields)
    Object = member(Object, F);
  return Object;
}

Reg Lowering::offset(Reg Pointer) {
  return Pointer < FirstReg ? Pointer : define(Advance{Pointer});
}

Reg Lowering::advance(Reg Pointer, Reg Index, QualType Element, NodeId At,
                      Move Written, bool Backwards, Reg Exactly) {
  const TypeId Type = Whole.Types.add(Element);
  const int64_t Stride = Whole.Types[Type].Bytes;
  return define(Advance{Pointer, Index, Backwards ? -Stride : Stride, Written,
                        Type, At, Exactly});
}

Reg Lowering::load(Reg Address, Scalar Holds, NodeId At) {
  return define(Load{Address, Holds, At});
}

void Lowering::store(Reg Address, Reg Value, Scalar Holds) {
  emit(Store{Address, Value, Holds});
}

Reg Lowering::compute(Operator Does, Reg Left, Reg Right, NodeId At) {
  return define(Compute{Does, Left, Right, At});
}

Reg Lowering::number(int64_t Value) {
  const llvm::SaveAndRestore Hoisted(InPrologue, true);
  Reg &Known = Numbers[Value];
  return Known ? Known : Known = define(Constant{Value});
}

Reg Lowering::bytes(QualType T) {
  const llvm::SaveAndRestore Hoisted(InPrologue, true);
  const TypeId Type = Whole.Types.add(T);
  Reg &Known = Sizes[Type];
  return Known || !Type ? Known
                        : Known = define(SizeOf{Whole.Types[Type].Bytes, Type});
}

Reg Lowering::bytes(Reg Count, QualType T) {
  return Count && bytes(T) ? compute(Operator::Multiply, Count, bytes(T))
                           : UnknownReg;
}

Reg Lowering::mark(Reg Pointer, Event What, NodeId At) {
  return define(Mark{Pointer, What, At});
}

Space Lowering::ownSpace() const {
  return Out.Runs == Side::Host ? Space::Host : Space::Device;
}

Reg Lowering::local(NodeId At) {
  const llvm::SaveAndRestore Hoisted(InPrologue, true);
  return define(Local{ownSpace(), At});
}

void Lowering::use(UseKind Kind, Reg Pointer, Space Needs, NodeId At,
                   unsigned Part, AccessMode Mode) {
  emit(Use{Kind, Pointer, Needs, At, Part, Mode});
}

Reg Lowering::wrap(Reg Value, QualType T) {
  if (Out.Runs == Side::Host || !T->isIntegerType() || isFlag(T) ||
      Addresses.contains(Value) ||
      (T->isSignedIntegerType() && AST.getIntWidth(T) >= 64))
    return Value;
  return define(Wrap{Value, AST.getIntWidth(T), T->isSignedIntegerType()});
}

void Lowering::access(Reg Address, const Expr &E, AccessMode Mode) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParens());
  // Only what a variable is named for can be in the wrong place.
  const bool IsVariable = Name && E.isGLValue() &&
                          !Lent.contains(Name->getDecl()) &&
                          !Name->getDecl()->getType()->isReferenceType() &&
                          !Name->refersToEnclosingVariableOrCapture() &&
                          !Name->getDecl()->hasAttr<CUDADeviceAttr>() &&
                          !Name->getDecl()->hasAttr<CUDASharedAttr>() &&
                          !Name->getDecl()->hasAttr<CUDAConstantAttr>();
  // A proxy stands for itself or for its element, whichever is smaller.
  QualType T = E.getType();
  if (const QualType Element = typeArgument(T, 0);
      !Element.isNull() && sizeOf(Element, AST) < sizeOf(T, AST) &&
      plainName(T) == "thrust::device_reference")
    T = Element;
  if (!IsVariable && Address >= FirstReg)
    emit(Use{UseKind::Access, Address, ownSpace(), node(E), 0, Mode,
             E.isGLValue() ? bytes(T) : UnknownReg, UnknownReg,
             E.getType().isVolatileQualified() ? Ordering::Volatile
                                               : Ordering::Plain});
}

void Lowering::escape(Reg Pointer, bool Writable, NodeId At) {
  if (Pointer >= FirstReg)
    emit(Escape{Pointer, Writable, At});
}

void Lowering::put(Reg Address, QualType T, Reg From, NodeId At) {
  if (const std::optional<Scalar> Holds = Whole.scalarOf(T))
    emit(Store{Address, From, *Holds, At});
  else if (const LayoutId Leaves = Whole.layoutOf(T))
    emit(Copy{Address, From, Leaves, At, sizeOf(T, AST)});
}

} // namespace thrust_tidy::lower
