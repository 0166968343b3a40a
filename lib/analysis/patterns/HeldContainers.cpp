#include "lib/analysis/patterns/HeldContainers.h"
#include "lib/model/Iterators.h"
#include "lib/source/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace thrust_tidy {

using Test = llvm::function_ref<bool(const Container &, QualType)>;

/// The types that a library's class owns objects of.
static SmallVector<QualType> ownedTypes(QualType T) {
  const std::string Name = plainName(T);
  const StringRef Last = StringRef(Name).rsplit("::").second;
  if (Last == "pair" || Last == "tuple")
    return partsOf(T);
  if (Last.ends_with("map"))
    return {typeArgument(T, 1)};
  if (containerOf(T) ||
      llvm::is_contained({"array", "optional", "unique_ptr", "shared_ptr"},
                         Last))
    return {typeArgument(T, 0)};
  return {};
}

static std::optional<HeldContainer>
descend(QualType T, Test Wanted, llvm::SmallPtrSetImpl<const Decl *> &Seen) {
  if (T.isNull() || T->isDependentType())
    return std::nullopt;
  T = QualType(T->getBaseElementTypeUnsafe(), 0);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Seen.insert(Class).second)
    return std::nullopt;
  if (const auto Held = containerOf(T); Held && Wanted(*Held, T))
    return HeldContainer{*Held};
  if (isLibrary(*Class)) {
    for (const QualType Owned : ownedTypes(T))
      if (auto Found = descend(Owned, Wanted, Seen))
        return Found;
    return std::nullopt;
  }
  if (!Class->hasDefinition() || Class->isUnion())
    return std::nullopt;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (auto Found = descend(Base.getType(), Wanted, Seen))
      return Found;
  for (const FieldDecl *Field : Class->fields())
    if (auto Found = descend(Field->getType(), Wanted, Seen)) {
      Found->Fields.insert(Found->Fields.begin(), Field);
      return Found;
    }
  return std::nullopt;
}

std::optional<HeldContainer> findHeldContainer(QualType T, Test Wanted) {
  llvm::SmallPtrSet<const Decl *, 8> Seen;
  return descend(T, Wanted, Seen);
}

std::optional<Container> deviceContainerOf(QualType T) {
  std::optional<Container> Held = containerOf(T);
  return Held && Held->Elements == Space::Device && deviceSystemIsCuda(T)
             ? Held
             : std::nullopt;
}

} // namespace thrust_tidy
