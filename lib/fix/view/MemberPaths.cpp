#include "lib/fix/view/MemberPaths.h"
#include "lib/analysis/lower/PatternLowering.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "clang/AST/Attr.h"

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
  QualType T = asPointer(Field->getASTContext(), Field->getType());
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
           return containerOf(heldType(Field.getType())).has_value() ||
                  containerOf(
                      QualType(Field.getType()->getBaseElementTypeUnsafe(), 0));
         });
}

QualType asPointer(const ASTContext &AST, QualType T) {
  const std::string Name = plainName(T.getNonReferenceType());
  const QualType Owned = Name == "std::unique_ptr" || Name == "std::shared_ptr"
                             ? typeArgument(T.getNonReferenceType(), 0)
                             : QualType();
  return !Owned.isNull() && !Owned->isArrayType() && hasContainer(Owned)
             ? AST.getPointerType(Owned)
             : T;
}

bool isAccessor(EditContext &Context, const NamedDecl *Member) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member);
  if (!Method || Method->getNumParams() != 0 || Method->isVirtual() ||
      !runsOnHost(*Method) || !Method->getReturnType()->isArithmeticType())
    return false;
  const FunctionDecl *Code = lower::codeOf(*Method);
  if (!Code || isConditional(*Code))
    return false;
  const std::vector<TokenRun> Words =
      wordsReachedFrom(Context, Code->getBody()->getSourceRange());
  return Words.size() > 1 && Words[1].text() == "return" &&
         llvm::none_of(Words, [](const TokenRun &W) {
           const bool IsName = W.words().front().is(tok::raw_identifier);
           return W.text() == "[" || isAssignment(W.text()) ||
                  (W.text() == "->" && W.before() != "this") ||
                  ((IsName || W.text() == "(") && W.followsUnary("*") &&
                   W.before(2) != ")") ||
                  (IsName && W.after() == "(" &&
                   !llvm::is_contained({"return", "size", "empty", "int"},
                                       W.text()));
         });
}

/// Whether the host can evaluate \p Index before the device code \p Scope.
static bool isSameForAll(EditContext &Context, ArrayRef<Word> Index,
                         SourceRange Scope) {
  return llvm::all_of(Index, [&](const Word &W) {
    if (!W.is(tok::raw_identifier))
      return !isAssignment(W.Text) &&
             !W.is(tok::period, tok::arrow, tok::l_square);
    const ValueDecl *Variable = variableAt(Context, W.Text, W.Loc);
    return Variable &&
           Variable->getType().getNonReferenceType()->isIntegerType() &&
           !contains(Context.SM, Scope, Variable->getLocation()) &&
           !Variable->hasAttr<CUDADeviceAttr>() &&
           llvm::none_of(mentionsOf(Context, *Variable, Scope),
                         [&](const TokenRun &Mention) {
                           return mayWrite(Context, Mention,
                                           Variable->getType());
                         });
  });
}

/// Extends \p Path by the call of an accessor, or by the choice of one of
/// several containers, which the host makes for the device code \p Scope.
static bool stepOnHost(EditContext &Context, MemberPath &Path,
                       SourceRange Scope) {
  const TokenRun Place = Path.Mentions.front().withParentheses();
  const QualType T = Path.Type;
  if (Scope.isInvalid() || StringRef(Path.Text).starts_with("*"))
    return false;
  if (Place.after() == (T->isPointerType() ? "->" : ".") &&
      Place.after(3) == "(" && Place.after(4) == ")" &&
      !containerOf(heldType(T))) {
    const NamedDecl *Member = memberNamed(heldType(T), Place.after(2));
    if (!isAccessor(Context, Member))
      return false;
    MemberPath Call{(Path.Text + Place.after() + Place.after(2) + "()").str(),
                    Member->getAsFunction()->getReturnType().withConst(),
                    nullptr,
                    {Place.grown(0, 4)},
                    Path.Indirect || T->isPointerType()};
    Call.CalledOn = Path.Text;
    Path = std::move(Call);
    return true;
  }
  QualType Element;
  if (const ArrayType *Array = Context.AST.getAsArrayType(T))
    Element = Array->getElementType();
  else if (plainName(T) == "std::array" || plainName(T) == "std::vector")
    Element = typeArgument(T, 0).withFastQualifiers(
        T.isConstQualified() ? Qualifiers::Const : 0);
  if (Element.isNull() || Place.after() != "[" ||
      !hasContainer(heldType(Element)))
    return false;
  const TokenRun Whole = Place.withBrackets();
  const ArrayRef<Word> Brackets =
      Whole.words().drop_front(Place.words().size());
  if (!isSameForAll(Context, Brackets.drop_front().drop_back(), Scope))
    return false;
  Path = {Path.Text + TokenRun(Context.Files, Brackets).text().str(),
          Element,
          Path.Last,
          {Whole},
          Path.Indirect};
  return true;
}

bool isHostReadable(EditContext &Context, const ValueDecl &Pointer) {
  return hasContainer(heldType(asPointer(Context.AST, Pointer.getType()))) ||
         Context.values().spacesHeldBy(Pointer).within({Space::Host});
}

static bool holdsHostAddress(EditContext &Context, const FieldDecl &Field,
                             ArrayRef<const FieldDecl *> HostFields) {
  const QualType T = asPointer(Context.AST, Field.getType());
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
    while (true) {
      const bool MayStep = !Path.Type->isPointerType() ||
                           (Path.Last && LeadsToHost(*Path.Last) &&
                            isHostReadable(Context, *Path.Last));
      if (MayStep &&
          (Path.Type->isArrayType() ||
           !isPlain(Context.AST, heldType(Path.Type))) &&
          stepOnHost(Context, Path, Root.Scope))
        continue;
      if (containerOf(heldType(Path.Type)))
        break;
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
    if ((Through && !stepOnHost(Context, Path, Root.Scope) && !step(Path)) ||
        !Advance(Path))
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
