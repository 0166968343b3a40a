// The part of UnitProgram that says which parts of an object are followed.

#include "lib/analysis/lower/UnitProgram.h"
#include "lib/model/Containers.h"
#include "lib/model/Iterators.h"
#include "lib/model/Tensors.h"
#include "lib/source/Names.h"

using namespace clang;

namespace thrust_tidy::lower {

/// A copy of an object with more numbers follows only the first.
static constexpr size_t MaxNumbers = 32;

bool isFlag(QualType T) { return T->isBooleanType() || T->isEnumeralType(); }

bool isRuntimeObject(QualType T) {
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (llvm::is_contained(
            {"cudaTextureObject_t", "cudaSurfaceObject_t", "cufftHandle"},
            Alias->getDecl()->getName()))
      return true;
  const CXXRecordDecl *Pointee = T->getPointeeCXXRecordDecl();
  return T->isPointerType() && Pointee &&
         llvm::is_contained(
             {"CUstream_st", "CUevent_st", "cudaArray", "CUarray_st"},
             Pointee->getName());
}

bool isAddress(QualType T) {
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == "CUdeviceptr")
      return true;
  return (T->isPointerType() && !T->isFunctionPointerType()) ||
         isRuntimeObject(T);
}

bool UnitProgram::isScalar(QualType T) {
  if (!T->isRecordType())
    return !T->isArrayType();
  const auto [Entry, IsNew] =
      Handles.try_emplace(T.getCanonicalType().getTypePtr());
  if (IsNew)
    Entry->second = isHandle(T);
  return Entry->second;
}

std::optional<Scalar> UnitProgram::scalarOf(QualType T) {
  if (T.isNull() || T->isDependentType() || !isScalar(T))
    return std::nullopt;
  if (T->isPointerOrReferenceType() || T->isRecordType() || isAddress(T))
    return Scalar::Pointer;
  if (isFlag(T))
    return Scalar::Flag;
  return T->isRealType() ? std::optional(Scalar::Number) : std::nullopt;
}

Layout UnitProgram::computeLayout(QualType T) {
  Layout Leaves;
  if (const std::optional<Scalar> Holds = scalarOf(T)) {
    (Holds == Scalar::Number ? Leaves.Numbers : Leaves.Pointers).emplace_back();
    return Leaves;
  }
  const auto Add = [&](std::optional<FieldId> Outer, QualType Part) {
    Layout Inner = layout(layoutOf(Part));
    for (Path &Leaf : llvm::concat<Path>(Inner.Pointers, Inner.Numbers))
      if (Outer)
        Leaf.insert(Leaf.begin(), *Outer);
    llvm::append_range(Leaves.Pointers, Inner.Pointers);
    Leaves.IsTruncated |= Inner.IsTruncated;
    if ((!Part.isNull() && Part->isArrayType()) ||
        Leaves.Numbers.size() + Inner.Numbers.size() > MaxNumbers)
      Leaves.IsTruncated |= !Inner.Numbers.empty();
    else
      llvm::append_range(Leaves.Numbers, Inner.Numbers);
  };
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record || !Record->isCompleteDefinition() || Record->isInvalidDecl())
    return Leaves;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (const TorchType Is = torchTypeOf(T); Is != TorchType::None) {
    Leaves.Pointers.push_back({TensorField});
    if (Is != TorchType::Tensor)
      return Leaves;
    Leaves.Numbers.push_back({SizeField});
    for (const unsigned Axis : llvm::seq(TensorAxes))
      Leaves.Numbers.push_back({partField(Axis)});
    return Leaves;
  }
  if (Class && isLibrary(*Class) && !Class->isAggregate() &&
      Class->getName() != "dim3" && Class->getName() != "DoubleBuffer") {
    if (const auto Held = containerOf(T))
      return {{{storageField(Held->Elements)}}, {{SizeField}}};
    for (const auto [Index, Part] : llvm::enumerate(partsOf(T)))
      Add(partField(Index), Part);
    return Leaves;
  }
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      Add(std::nullopt, Base.getType());
  for (const FieldDecl *Member : Record->fields())
    Add(field(*Member), Member->getType());
  return Leaves;
}

LayoutId UnitProgram::layoutOf(QualType T) {
  if (T.isNull() || T->isDependentType())
    return EmptyLayout;
  // Not the canonical type, which would lose CUdeviceptr.
  const clang::Type *Element = T->getBaseElementTypeUnsafe();
  if (const auto Known = LayoutIds.find(Element); Known != LayoutIds.end())
    return Known->second;
  Layout Leaves = computeLayout(QualType(Element, 0));
  if (Leaves.Pointers.empty() && Leaves.Numbers.empty() && !Leaves.IsTruncated)
    return LayoutIds[Element] = EmptyLayout;
  Layouts.push_back(std::move(Leaves));
  return LayoutIds[Element] = LayoutId(Layouts.size() - 1);
}

} // namespace thrust_tidy::lower
