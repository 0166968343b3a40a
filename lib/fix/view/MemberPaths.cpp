#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"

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
  const TokenRun Place = Path.Mentions.front().withParentheses();
  const bool Pointer = Path.Type->isPointerType();
  const QualType Object = heldType(Path.Type);
  if (containerOf(Object))
    return false;
  if (Place.after() != (Pointer ? "->" : ".")) {
    if (!Pointer || !Place.followsUnary("*") || Place.after() == "[" ||
        Place.after() == "++" || Place.after() == "--")
      return false;
    Path = {"*" + Path.Text, Object, nullptr, {Place.grown(1, 0)}, true};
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
          {Place.grown(0, 2)},
          Path.Indirect || Pointer || T->isReferenceType()};
  return true;
}

MemberPath longestPath(const TokenRun &Root, StringRef Text, QualType T) {
  MemberPath Path{Text.str(), T.getNonReferenceType(), nullptr, {Root}};
  while (step(Path))
    ;
  return Path;
}

bool isArray(QualType T) {
  return T->isArrayType() || plainName(T) == "std::array";
}

/// Whether \p Test holds for a member of \p T, of a base or of a member.
static bool anyField(QualType T,
                     llvm::function_ref<bool(const FieldDecl &)> Test) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl())
    return false;
  return llvm::any_of(Class->fields(),
                      [&](const FieldDecl *Field) {
                        return Test(*Field) || anyField(Field->getType(), Test);
                      }) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
           return anyField(Base.getType(), Test);
         });
}

/// Whether a \p T is a container or has one, which makes it a host object.
static bool hasContainer(QualType T) {
  return containerOf(T) || anyField(T, [](const FieldDecl &Field) {
           return containerOf(heldType(Field.getType())).has_value();
         });
}

bool isHostReadable(EditContext &Context, const ValueDecl &Pointer) {
  return hasContainer(heldType(Pointer.getType())) ||
         Context.values().spacesHeldBy(Pointer).within({Space::Host});
}

static bool holdsHostAddress(EditContext &Context, const FieldDecl &Field,
                             ArrayRef<const FieldDecl *> HostFields) {
  const QualType T = Field.getType();
  if (!T->isPointerOrReferenceType())
    return false;
  return llvm::is_contained(HostFields, &Field) || T->isReferenceType() ||
         hasContainer(heldType(T)) ||
         StringRef(plainName(*Field.getParent())).starts_with("std::") ||
         StringRef(plainName(*Field.getParent())).starts_with("__gnu_cxx::") ||
         Context.values().spacesHeldBy(Field).has(Space::Host);
}

std::optional<std::vector<MemberPath>>
pathsFrom(EditContext &Context, ArrayRef<TokenRun> Roots,
          const MemberPath &Root, bool Through,
          ArrayRef<const FieldDecl *> HostFields) {
  const auto LeadsToHost = [&](const FieldDecl &Field) {
    return holdsHostAddress(Context, Field, HostFields);
  };
  const auto Advance = [&](MemberPath &Path) {
    while (!containerOf(heldType(Path.Type))) {
      if (Path.Type->isPointerType()) {
        Path.ToHost = Path.Last && LeadsToHost(*Path.Last);
        if (!Path.ToHost || !isHostReadable(Context, *Path.Last) || !step(Path))
          break;
      } else if (isPlain(Context.AST, Path.Type) &&
                 !isHiddenFromGpu(Path.Type) &&
                 !anyField(Path.Type, LeadsToHost)) {
        break;
      } else if (!step(Path)) {
        return false;
      }
    }
    return true;
  };
  std::vector<MemberPath> Result;
  for (const TokenRun &Mention : Roots) {
    MemberPath Path{
        Root.Text, Root.Type.getNonReferenceType(), Root.Last, {Mention}};
    if ((Through && !step(Path)) || !Advance(Path))
      return std::nullopt;
    Path.Varies = Root.Varies;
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
  return llvm::any_of(Path.Mentions, [&](const TokenRun &Mention) {
    return mayWrite(Context, Mention, Path.Type);
  });
}

void refuseRace(EditBuilder &Edits, ArrayRef<TokenRun> Mentions) {
  std::vector<TokenRun> Places;
  for (const TokenRun &Mention : Mentions) {
    TokenRun Place = Mention.withParentheses();
    if (Place.followsUnary("*"))
      Place = Place.grown(1, 0).withParentheses();
    while (Place.after() == "." || Place.after() == "->" ||
           Place.precedes("[ 0 ]"))
      Place = Place.after() == "[" ? Place.withBrackets() : Place.grown(0, 2);
    Places.push_back(Place);
  }
  for (const TokenRun &Place : Places)
    if (Place.isAssigned() && llvm::any_of(Places, [&](const TokenRun &Read) {
          return Read.text() == Place.text() && Read.after() != "=";
        }))
      Edits.refuse("all threads update '" + Place.text() +
                   "', which needs an atomic or a reduction");
}

void refuseHostPointer(EditBuilder &Edits, const MemberPath &Path) {
  if (Path.ToHost)
    Edits.refuse("'" + Path.Text + "' points to host memory too");
}

} // namespace thrust_tidy
