#include "lib/analysis/lower/Unit.h"
#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Containers.h"
#include "lib/model/Iterators.h"
#include "lib/model/Names.h"
#include "lib/model/Symbols.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace thrust_tidy::flow {

bool isFlag(QualType T) { return T->isBooleanType() || T->isEnumeralType(); }

bool isAddress(QualType T) {
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == "CUdeviceptr")
      return true;
  return T->isPointerType() && !T->isFunctionPointerType();
}

NodeId Unit::node(const Stmt *S, const NamedDecl *D, SourceLocation Loc) {
  const auto [Entry, IsNew] = NodeIds.try_emplace({S, D, Loc}, Nodes.size());
  if (IsNew)
    Nodes.push_back({S, D, Loc});
  return Entry->second;
}

FunctionId Unit::function(const ValueDecl &D, Side Runs) {
  const auto *First = cast<ValueDecl>(D.getCanonicalDecl());
  const auto [Entry, IsNew] =
      FunctionIds.try_emplace({First, unsigned(Runs)}, Functions.size());
  if (IsNew)
    Functions.push_back({First, Runs});
  return Entry->second;
}

const Body *Unit::body(FunctionId F) {
  Function &Entry = Functions[F];
  if (!std::exchange(Entry.Lowered, true))
    Entry.Facts = Lowering(*this, *Entry.Decl, Entry.Runs).lower();
  return Entry.Facts ? &*Entry.Facts : nullptr;
}

FieldId Unit::field(FieldKey Key) {
  const auto [Entry, IsNew] =
      FieldIds.try_emplace(Key, FirstDeclared + Fields.size());
  if (IsNew)
    Fields.push_back(Key);
  return Entry->second;
}

FieldId Unit::field(const ValueDecl &D) {
  if (const auto *Member = dyn_cast<FieldDecl>(&D)) {
    const RecordDecl &Class = *Member->getParent();
    if (Class.isUnion())
      return field({*Class.field_begin(), 0});
    if ((Class.getName() == "pair" || Class.getName() == "__pair_base") &&
        isLibrary(Class))
      return part(Member->getName() == "second");
  }
  return field({cast<ValueDecl>(D.getCanonicalDecl()), 0});
}

FieldId Unit::global(const VarDecl &D) {
  if (holdsFacts(D.getType())) {
    CallsUnseen |= !D.hasDefinition() && !D.getAnyInitializer();
    if (D.getAnyInitializer() && symbolSpace(D).empty())
      function(D, Side::Host);
  }
  return field(D);
}

FieldId Unit::parameter(const FunctionDecl &F, unsigned Position) {
  return field({F.getCanonicalDecl(), Position});
}

FieldId Unit::part(unsigned Index) {
  return std::min(FirstPart + Index, FirstDeclared - 1);
}

FieldId Unit::storage(Space Elements) {
  return FirstStorage + unsigned(Elements);
}

const FieldDecl *Unit::fieldDecl(FieldId F) const {
  return F < FirstDeclared
             ? nullptr
             : dyn_cast<FieldDecl>(Fields[F - FirstDeclared].first);
}

bool Unit::isScalar(QualType T) {
  if (!T->isRecordType())
    return !T->isArrayType();
  const auto [Entry, IsNew] =
      Scalars.try_emplace(T.getCanonicalType().getTypePtr());
  if (IsNew)
    Entry->second = isHandle(T);
  return Entry->second;
}

Layout Unit::computeLayout(QualType T) {
  if (T->isPointerOrReferenceType() || isAddress(T) || isFlag(T) || isHandle(T))
    return {{}};
  Layout Leaves;
  const auto Add = [&](std::optional<FieldId> Outer, QualType Inner) {
    for (Path Leaf : layout(layoutOf(Inner))) {
      if (Outer)
        Leaf.insert(Leaf.begin(), *Outer);
      Leaves.push_back(std::move(Leaf));
    }
  };
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record || !Record->isCompleteDefinition() || Record->isInvalidDecl())
    return Leaves;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class && isLibrary(*Class) && !Class->isAggregate()) {
    if (const auto Held = containerOf(T))
      return {{storage(Held->Elements)}};
    for (const auto [Index, Part] : llvm::enumerate(partsOf(T)))
      Add(part(Index), Part);
    return Leaves;
  }
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      Add(std::nullopt, Base.getType());
  for (const FieldDecl *Member : Record->fields())
    Add(field(*Member), Member->getType());
  return Leaves;
}

unsigned Unit::layoutOf(QualType T) {
  if (T.isNull() || T->isDependentType())
    return 0;
  // Not the canonical type, which would lose CUdeviceptr.
  const Type *Element = T->getBaseElementTypeUnsafe();
  if (const auto Known = LayoutIds.find(Element); Known != LayoutIds.end())
    return Known->second;
  Layouts.push_back(computeLayout(QualType(Element, 0)));
  return LayoutIds[Element] = Layouts.size() - 1;
}

const std::optional<Signature> &Unit::signatureOf(const FunctionDecl &F) {
  auto &Entry = Signatures[&F];
  if (!Entry)
    Entry = std::make_unique<std::optional<Signature>>(Table.lookup(F));
  return *Entry;
}

/// Whether no other translation unit has a declaration of \p D.
bool Unit::isPrivateToUnit(const Decl &D) const {
  const SourceManager &SM = AST.getSourceManager();
  const StringRef Extension = llvm::sys::path::extension(
      SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID())));
  return llvm::is_contained({".cu", ".cpp", ".cc", ".cxx", ".c"}, Extension) &&
         llvm::all_of(D.redecls(), [&](const Decl *Each) {
           return SM.isInMainFile(Each->getLocation());
         });
}

bool Unit::isExposed(const FunctionDecl &F) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return AddressTaken.contains(F.getCanonicalDecl()) || F.isMain() ||
         F.getOverloadedOperator() == OO_Call ||
         (Method && Method->isVirtual());
}

bool Unit::hasOnlySeenCallers(const FunctionDecl &F) const {
  if (isExposed(F))
    return false;
  if (isWholeProgram())
    return true;
  return isPrivateToUnit(F) &&
         (DefinesMain || isa<CXXMethodDecl>(F) || !F.isExternallyVisible() ||
          F.isInlined() ||
          F.getTemplateSpecializationKind() == TSK_ImplicitInstantiation);
}

bool Unit::hasOnlySeenCallers(FunctionId F) const {
  const auto *Function = dyn_cast<FunctionDecl>(&declOf(F));
  return !Function || hasOnlySeenCallers(*Function);
}

std::optional<SmallVector<const CXXMethodDecl *>>
unseenWriters(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Class || Field.getAccess() != AS_private || Class->hasFriends())
    return std::nullopt;
  SmallVector<const CXXMethodDecl *> Unseen;
  for (const CXXMethodDecl *Method : Class->methods()) {
    const FunctionDecl *Pattern = Method->getInstantiatedFromMemberFunction();
    if (!(Pattern ? Pattern : Method)->isDefined() &&
        Method->isUserProvided() && !Method->isPureVirtual())
      Unseen.push_back(Method);
  }
  return Unseen;
}

bool Unit::isLibraryField(FieldId F) const {
  return F < FirstDeclared || isLibrary(*Fields[F - FirstDeclared].first);
}

bool Unit::isClosed(FieldId F) const {
  if (isLibraryField(F))
    return false;
  const ValueDecl &D = *Fields[F - FirstDeclared].first;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return hasOnlySeenCallers(*Function);
  if (isWholeProgram())
    return true;
  if (const auto *Global = dyn_cast<VarDecl>(&D))
    return Global->hasDefinition() && (!Global->isExternallyVisible() ||
                                       (DefinesMain && isPrivateToUnit(D)));
  const auto *Member = dyn_cast<FieldDecl>(&D);
  if (!Member || Member->getParent()->isLambda() || isPrivateToUnit(D))
    return Member != nullptr;
  const auto Unseen = unseenWriters(*Member);
  return Unseen && Unseen->empty();
}

} // namespace thrust_tidy::flow
