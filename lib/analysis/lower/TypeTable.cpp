#include "lib/analysis/lower/TypeTable.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace thrust_tidy::lower {

int64_t sizeOf(QualType T, const ASTContext &AST) {
  if (T.isNull() || T->isDependentType() || T->isPlaceholderType() ||
      T->isUndeducedType() || !T->isObjectType() || T->isIncompleteType() ||
      !T->isConstantSizeType())
    return 0;
  const RecordDecl *Class = T->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Class && Class->isInvalidDecl()
             ? 0
             : AST.getTypeSizeInChars(T).getQuantity();
}

void TypeTable::addParts(QualType T, ir::Type &Whole) {
  const auto Include = [&](QualType Part) {
    const ir::Type &Inner = Described[add(Part)];
    Whole.HasUnion |= Inner.HasUnion;
    for (const uint64_t Likeness : Inner.Parts)
      if (!llvm::is_contained(Whole.Parts, Likeness))
        Whole.Parts.push_back(Likeness);
  };
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return Include(Array->getElementType());
  const RecordDecl *Class = T->getAsRecordDecl();
  if (!Class)
    return;
  Whole.HasUnion |= Class->isUnion();
  if (const QualType First = typeArgument(T, 0); sizeOf(First, AST) != 0)
    Whole.Parts.push_back(Described[add(First)].Likeness);
  if (containerOf(T))
    return;
  for (const FieldDecl *Field : Class->fields())
    Include(Field->getType());
  if (const auto *Derived = dyn_cast<CXXRecordDecl>(Class))
    for (const CXXBaseSpecifier &Base : Derived->bases())
      Include(Base.getType());
}

QualType TypeTable::find(uint64_t Key) const {
  const auto Found = llvm::find_if(
      Described, [Key](const ir::Type &T) { return T.Key == Key; });
  return Found == Described.end() ? QualType()
                                  : Originals[Found - Described.begin()];
}

TypeId TypeTable::add(QualType T) {
  if (T.isNull())
    return NoType;
  Qualifiers Dropped;
  T = AST.getUnqualifiedArrayType(T.getCanonicalType(), Dropped)
          .getCanonicalType();
  if (const auto Known = Ids.find(T.getTypePtr()); Known != Ids.end())
    return Known->second;
  const int64_t Bytes = sizeOf(T, AST);
  if (Bytes == 0)
    return NoType;
  const TypeId Id = Ids[T.getTypePtr()] = TypeId(Described.size());
  Originals.push_back(T);
  ir::Type &New = Described.emplace_back();
  New.Name = T.getAsString(AST.getPrintingPolicy());
  New.Key = llvm::xxh3_64bits(New.Name);
  New.Bytes = Bytes;
  New.IsPointer = T->isPointerType();
  New.Likeness = T->isArithmeticType() ? Bytes : New.Key;
  New.Parts = {New.Likeness};
  New.Unit = add(AST.getBaseElementType(T));
  if (New.IsPointer)
    New.Pointee = add(T->getPointeeType());
  if (const std::optional<Container> Held = containerOf(T))
    New.Element = add(Held->Element);
  addParts(T, New);
  return Id;
}

} // namespace thrust_tidy::lower
