#include "lib/fix/functor/StructRepair.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/functor/DataChanges.h"
#include "lib/fix/functor/MemberSources.h"
#include "lib/fix/functor/Snapshot.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewUses.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class StructRepairer {
public:
  StructRepairer(EditContext &Context, const FunctorFault &Fault)
      : Context(Context), Edits(Context), Fault(Fault),
        Class(patternOf(*Fault.Functor)),
        View(Edits, Needs, Class.getBeginLoc()) {}

  Repair run(Timing When);

private:
  ArrayRef<FunctorUses> objectsOf(const MemberUses &Uses);
  bool isOwn(const FunctorUses &Usage) const;
  void keepOwnMentions(MemberUses &Uses);
  void repairMember(const FieldDecl &Field, Timing When);
  void holdView(const MemberUses &Uses, QualType Instance);
  void rewriteDeclaration(const FieldDecl &Field);
  std::string spellView(QualType Vector, bool Const);
  void retypeMember(const FieldDecl &Field, const std::string &Type);
  void holdReference(const MemberUses &Uses);
  void passView(const MemberUses &Uses, const FunctorUses &Usage, bool Written,
                bool IsConst);
  void passDevicePointer(const MemberUses &Uses);
  void retypeSetter(const MemberSetter &Setter, bool Const, QualType Held);
  void adaptOnHost(QualType T, ArrayRef<TokenRun> Mentions);
  bool writesThrough(const MemberUses &Uses);
  Staging &stagingAt(const Expr &Site, const FunctorUses &Usage);
  void share();

  EditContext &Context;
  EditBuilder Edits;
  const FunctorFault &Fault;
  const CXXRecordDecl &Class;
  ViewNeeds Needs{{}, true};
  ViewType View;
  /// The objects of each class that has a faulty member, and of its heirs.
  std::map<const RecordDecl *, std::vector<FunctorUses>> Objects;
  std::vector<MemberPath> Snapshots;
  /// The class that gets their members, and the objects that need them.
  const CXXRecordDecl *Keeper = &Class;
  std::vector<FunctorUses> Snapped;
  /// The most basic class that has a faulty member.
  const CXXRecordDecl *Base = &Class;
  struct Staged {
    const Expr *Site;
    const FunctorUses *Usage;
    std::unique_ptr<Staging> Copies;
  };
  std::vector<Staged> Stagings;
  llvm::MapVector<const FieldDecl *, std::string> Retyped;
  bool ClassChanged = false;
};

} // namespace

/// Whether \p Made initialises the base of an object, or is delegated to.
static bool isPartOfObject(const Expr &Made, const UserCode &Code) {
  const Expr *Whole = &Code.outermost(Made);
  if (const auto *Cast =
          dyn_cast_or_null<CXXFunctionalCastExpr>(Code.parent(*Whole)))
    Whole = &Code.outermost(*Cast);
  if (const auto *Maker =
          dyn_cast_or_null<CXXConstructorDecl>(Code.function(Made)))
    for (const CXXCtorInitializer *Init : Maker->inits())
      if (Init->getInit() == Whole)
        return !Init->isAnyMemberInitializer();
  const auto *List = dyn_cast_or_null<InitListExpr>(Code.parent(*Whole));
  const CXXRecordDecl *Outer =
      List ? List->getType()->getAsCXXRecordDecl() : nullptr;
  return Outer && llvm::is_contained(
                      List->inits().take_front(Outer->getNumBases()), Whole);
}

ArrayRef<FunctorUses> StructRepairer::objectsOf(const MemberUses &Uses) {
  const auto [Entry, IsNew] = Objects.try_emplace(Uses.Field->getParent());
  if (!IsNew)
    return Entry->second;
  for (const CXXRecordDecl *Instance : Uses.Family) {
    FunctorFault Its = Fault;
    Its.Functor = Instance;
    for (const Expr *Made : Context.code().constructions(*Instance)) {
      const auto *Call = dyn_cast<CXXConstructExpr>(Made);
      const FunctionDecl *Maker = Context.code().function(*Made);
      if ((!Call || !Call->getConstructor()->isCopyOrMoveConstructor()) &&
          !(Maker && Maker->isDependentContext()) &&
          !isPartOfObject(*Made, Context.code()))
        Entry->second.push_back(functorUsesOf(Context, Its, *Made));
    }
    // Other units may use an heir without naming the class.
    if (&patternOf(*Instance) != Uses.Field->getParent() &&
        !Context.SM.isInMainFile(patternOf(*Instance).getLocation()))
      Edits.refuse("a class in a header inherits '" + Uses.Field->getName() +
                   "'");
  }
  if (llvm::none_of(Entry->second,
                    [](const FunctorUses &T) { return T.Faulty; }))
    Edits.refuse("the functor is made far from where it runs");
  return Entry->second;
}

/// Whether the object is of the functor's class, and not of a relative.
bool StructRepairer::isOwn(const FunctorUses &Usage) const {
  return &patternOf(*Usage.Creation->getType()->getAsCXXRecordDecl()) == &Class;
}

/// Leaves the mentions that the functor can reach, which get new members. Only
/// its own objects fill those.
void StructRepairer::keepOwnMentions(MemberUses &Uses) {
  const auto ClassOf = [&](const TokenRun &Mention) {
    const FunctionDecl *F = functionAt(Context, Mention.location());
    return F ? dyn_cast<CXXRecordDecl>(F->getDeclContext()) : &Class;
  };
  llvm::erase_if(Uses.OnDevice, [&](const TokenRun &Mention) {
    return ClassOf(Mention) && !derivesFrom(*Fault.Functor, *ClassOf(Mention));
  });
  if (llvm::any_of(Uses.OnDevice,
                   [&](const TokenRun &M) { return ClassOf(M) != &Class; }))
    Keeper = Base;
  Snapped.clear();
  for (const FunctorUses &Usage : objectsOf(Uses))
    if (isOwn(Usage))
      Snapped.push_back(Usage);
    else if (derivesFrom(*Usage.Creation->getType()->getAsCXXRecordDecl(),
                         *Keeper))
      Edits.refuse("another class shares the code that uses '" +
                   Uses.Field->getName() + "'");
  if (Uses.Field->getParent() != &Class &&
      (Class.isDependentContext() ||
       Uses.Field->getParent()->isDependentContext() ||
       Uses.Field->getAccess() == AS_private))
    Edits.refuse("the functor cannot name its base's '" +
                 Uses.Field->getName() + "'");
}

Staging &StructRepairer::stagingAt(const Expr &Site, const FunctorUses &Usage) {
  for (const Staged &S : Stagings)
    if (S.Site == &Site)
      return *S.Copies;
  Stagings.push_back({&Site, &Usage, std::make_unique<Staging>(Edits, Site)});
  return *Stagings.back().Copies;
}

/// The host can ask a view for its size, and for nothing else.
void StructRepairer::adaptOnHost(QualType T, ArrayRef<TokenRun> Mentions) {
  ViewUses Uses(Edits, Needs, T);
  for (const TokenRun &Mention : Mentions)
    if (Mention.after(2) == "size" || Mention.after(2) == "empty")
      Uses.adapt(Mention);
    else
      Edits.refuse("the functor also uses '" + Mention.text() +
                   "' on the host");
}

/// \p Held is the container that a parameter of the class's template stands
/// for.
void StructRepairer::retypeSetter(const MemberSetter &Setter, bool Const,
                                  QualType Held) {
  const QualType T = Setter.Param->getType();
  const bool IsOpen = !Held.isNull() && heldType(T)->isTemplateTypeParmType() &&
                      !T->isPointerType() &&
                      !Setter.Constructor->getDescribedFunctionTemplate();
  if (!IsOpen && !containerOf(heldType(T)))
    return Edits.refuse("a constructor does not take the container");
  adaptOnHost(IsOpen ? Held : T, otherMentions(Context, Setter));
  for (const FunctionDecl *F : Setter.Constructor->redecls())
    replaceType(Edits, *F->getParamDecl(Setter.Param->getFunctionScopeIndex()),
                spellView(heldType(T), Const));
  ClassChanged = true;
}

/// Makes the object of \p Usage get a device vector for the member.
void StructRepairer::passView(const MemberUses &Uses, const FunctorUses &Usage,
                              bool Written, bool IsConst) {
  requireOnlyGpu(Edits, Usage);
  const std::optional<MemberSource> Source = sourceOf(Edits, Uses, Usage);
  if (!Source)
    return;
  const Expr &Argument = asWritten(*Source->Value);
  const auto *Address = dyn_cast<UnaryOperator>(&Argument);
  const Expr &Object = Address && Address->getOpcode() == UO_AddrOf
                           ? asWritten(*Address->getSubExpr())
                           : Argument;
  const std::optional<Container> Held = containerOf(Object.getType());
  const ValueDecl *Root = rootOf(Object);
  const QualType Declared = Uses.Field->getType();
  const bool Live =
      Written || Declared->isReferenceType() || Declared->isPointerType();
  const bool OnHost = Held && Held->Elements == Space::Host;
  std::string Text = Edits.text(Object);
  if (!Held || Held->Elements == Space::Unknown ||
      (!Root && (Live || OnHost || StringRef(Text).starts_with("{"))))
    return Edits.refuse("the functor is not made from a named container");
  if (Usage.Leaves)
    return Edits.refuse("the functor may outlive the container");
  const std::optional<Container> Kept = containerOf(heldType(Declared));
  if (Kept && !Declared->isDependentType() &&
      !Context.AST.hasSameType(Kept->Element, Held->Element))
    return Edits.refuse("the functor converts the elements");
  if (Live && mayChange(Context, Usage, *Source->Site, *Root, Text,
                        OnHost ? Aspect::Contents : Aspect::Extent))
    return Edits.refuse("'" + Text + "' may change before the functor runs");
  if (!Root)
    Text = stagingAt(*Source->Site, Usage)
               .declare(nameFor(Uses.Field->getName()) + "_data", Text);
  else if (OnHost && !Live && Kept && Kept->Elements == Space::Device)
    Text = stagingAt(*Source->Site, Usage)
               .moveUpload(rangeOfObject(Edits, Text, Object.getType()));
  else if (OnHost)
    Text = stagingAt(*Source->Site, Usage)
               .upload(rangeOfObject(Edits, Text, Object.getType()), Written);
  else if (!Live && mayChange(Context, Usage, *Source->Site, *Root, Text,
                              Aspect::Contents, true))
    // The functor must go on seeing the elements as they were when it was made.
    Text =
        stagingAt(*Source->Site, Usage).declare(nameFor(Text) + "_copy", Text);
  // The constructor's own parameter must say what the template's arguments are.
  const bool IsDeduced = Usage.Creation->getType()->getContainedDeducedType();
  if (IsDeduced && !Kept)
    Edits.refuse("the functor's template arguments are deduced");
  if (IsDeduced)
    Text = View.converter(Argument.getBeginLoc()) + "(" + Text + ")" +
           (IsConst ? ".as_const()" : "");
  if (Text != Edits.text(Argument))
    Edits.replace(Argument.getSourceRange(), Text);
}

void StructRepairer::retypeMember(const FieldDecl &Field,
                                  const std::string &Type) {
  Retyped[&Field] = Type;
  ClassChanged = true;
}

/// Gives \p Field its new type, and splits its declaration where the members in
/// it no longer agree.
void StructRepairer::rewriteDeclaration(const FieldDecl &Field) {
  SmallVector<const FieldDecl *> Group;
  llvm::copy_if(Field.getParent()->fields(), std::back_inserter(Group),
                [&](const FieldDecl *Other) {
                  return Other->getBeginLoc() == Field.getBeginLoc();
                });
  if (Retyped.count(Group.front()))
    replaceType(Edits, *Group.front(), Retyped.lookup(Group.front()));
  const auto IsSigil = [](const Word &W) { return W.is(tok::amp, tok::star); };
  for (const auto [Previous, Next] :
       llvm::zip(Group, llvm::drop_begin(Group))) {
    const std::string Type = Retyped.lookup(Next);
    if (Type.empty() && !Retyped.count(Previous))
      continue;
    const ArrayRef<Word> Before =
        Context.Files.wordsBefore(Context.SM.getFileLoc(Next->getLocation()));
    const Word &Comma = *llvm::find_if_not(llvm::reverse(Before), IsSigil);
    const ArrayRef<Word> Shared =
        wordsOf(Context, {Field.getBeginLoc(), Group.front()->getLocation()})
            .drop_back()
            .take_until(IsSigil);
    if (!Comma.is(tok::comma) || Shared.empty() ||
        Next->getLocation().isMacroID())
      return Edits.refuse("one declaration declares several members");
    if (Type.empty())
      Edits.replace(rangeOf(Comma),
                    "; " + TokenRun(Context.Files, Shared).text());
    else if (Type != Retyped.lookup(Previous) || StringRef(Type).ends_with("&"))
      Edits.replace(
          CharSourceRange::getCharRange(Comma.Loc, Next->getLocation()),
          "; " + Type + " ");
    else if (&Comma != &Before.back())
      Edits.replace(
          CharSourceRange::getCharRange((&Comma + 1)->Loc, Next->getLocation()),
          "");
  }
}

/// The type of a view of \p Vector, which may be a parameter of the template.
std::string StructRepairer::spellView(QualType Vector, bool Const) {
  if (containerOf(Vector))
    return View.spell(Vector, Const, Base->getBeginLoc());
  return View.spell((Const ? "const typename " : "typename ") +
                        Vector.getUnqualifiedType().getAsString(
                            Context.AST.getPrintingPolicy()) +
                        "::value_type",
                    Base->getBeginLoc());
}

/// Makes a copy of a host struct a reference to the original, which must then
/// stay as it is.
void StructRepairer::holdReference(const MemberUses &Uses) {
  const FieldDecl &Field = *Uses.Field;
  const std::string Type = "const " +
                           Field.getType().getUnqualifiedType().getAsString(
                               Context.AST.getPrintingPolicy()) +
                           "&";
  const auto IsObject = [&](QualType T) {
    return Context.AST.hasSameUnqualifiedType(T.getNonReferenceType(),
                                              Field.getType());
  };
  bool Possible = Uses.OnHost.empty() && !Field.getType()->isDependentType();
  for (const MemberSetter &Setter : Uses.Setters) {
    Possible &= IsObject(Setter.Param->getType()) &&
                Setter.Range.getBegin() <
                    Setter.Constructor->getBody()->getBeginLoc() &&
                Edits.text(Setter.Value) == Setter.Param->getName();
    if (!Setter.Param->getType()->isReferenceType())
      for (const FunctionDecl *F : Setter.Constructor->redecls())
        replaceType(Edits,
                    *F->getParamDecl(Setter.Param->getFunctionScopeIndex()),
                    Type);
  }
  for (const FunctorUses &Usage : objectsOf(Uses)) {
    const std::optional<MemberSource> Source = sourceOf(Edits, Uses, Usage);
    const Expr *Object = Source ? &asWritten(*Source->Value) : nullptr;
    const ValueDecl *Root = Object ? rootOf(*Object) : nullptr;
    Possible = Possible && Root && IsObject(Object->getType()) &&
               Source->Site == Usage.Creation &&
               !mayChange(Context, Usage, *Source->Site, *Root,
                          Edits.text(*Object), Aspect::Contents, true);
  }
  if (!Possible)
    return Edits.refuse("'" + Field.getName() +
                        "' cannot be copied to the GPU as it is");
  retypeMember(Field, Type);
}

/// \p Instance is the type that the member has in the faulty class.
void StructRepairer::holdView(const MemberUses &Uses, QualType Instance) {
  const FieldDecl &Field = *Uses.Field;
  const QualType Vector = heldType(Field.getType());
  // A reference is better left as it is, since other types may be given for it.
  if (!containerOf(Vector) &&
      (!Field.getType()->isTemplateTypeParmType() ||
       llvm::any_of(Uses.Family, [&](const CXXRecordDecl *Each) {
         return &patternOf(*Each) == Field.getParent() &&
                Each->hasDefinition() &&
                !containerOf(
                    std::next(Each->field_begin(), Field.getFieldIndex())
                        ->getType());
       })))
    return Edits.refuse("the member's type is a parameter of the template");
  const QualType Declared = containerOf(Vector) ? Field.getType() : Instance;
  ViewUses OnDevice(Edits, Needs, Declared);
  for (const TokenRun &Mention : Uses.OnDevice)
    OnDevice.adapt(Mention);
  adaptOnHost(Declared, Uses.OnHost);
  const bool GetsConst = llvm::any_of(Uses.Setters, [](const MemberSetter &S) {
    return heldType(S.Param->getType()).isConstQualified();
  });
  // A const method cannot write a container that the functor holds by value.
  const bool Copied = Vector == Field.getType();
  const bool Written =
      OnDevice.writes() &&
      (!Copied || llvm::any_of(Uses.OnDevice, [&](const TokenRun &Mention) {
        const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
            functionAt(Context, Mention.location()));
        return !Method || !Method->isConst() ||
               Mention.withBrackets().isAssigned();
      }));
  if (Written && GetsConst)
    return Edits.refuse("the functor writes to its own copy of the container");
  const bool Const = Vector.isConstQualified() || (Copied && !Written);
  // The writes now reach the container that the functor is made from.
  if (Copied && Written)
    Edits.markUnsafe();
  retypeMember(Field, spellView(Vector, Const));
  for (const MemberSetter &Setter : Uses.Setters) {
    retypeSetter(Setter, Const, heldType(Declared));
    if (Edits.text(Setter.Value) != Setter.Param->getName())
      Edits.replace(Setter.Value, Setter.Param->getName());
  }
  for (const FunctorUses &Usage : objectsOf(Uses))
    passView(Uses, Usage, Written, Const);
}

bool StructRepairer::writesThrough(const MemberUses &Uses) {
  return llvm::any_of(Uses.OnDevice, [&](const TokenRun &Mention) {
    return mayWriteThrough(Context, Mention, heldType(Uses.Field->getType()));
  });
}

/// Only the objects that run on the GPU change, and the class stays as it is.
void StructRepairer::passDevicePointer(const MemberUses &Uses) {
  if (!Uses.OnHost.empty() ||
      llvm::any_of(Uses.Setters, [&](const MemberSetter &Setter) {
        return !otherMentions(Context, Setter).empty() ||
               Edits.text(Setter.Value) != Setter.Param->getName();
      }))
    return Edits.refuse("the functor also uses the pointer on the host");
  for (const FunctorUses &Usage : objectsOf(Uses)) {
    if (!Usage.Faulty || !isOwn(Usage))
      continue;
    requireOnlyGpu(Edits, Usage);
    const std::optional<MemberSource> Source = sourceOf(Edits, Uses, Usage);
    if (!Source)
      return;
    const std::optional<HostRange> Range =
        rangeOfPointer(Edits, *Source->Value);
    if (!Range)
      return Edits.refuse("it is not known how many elements '" +
                          Edits.text(*Source->Value) + "' points to");
    const ValueDecl *Pointer = rootOf(*Source->Value);
    if (mayChange(Context, Usage, *Source->Site, *Range->Root, Range->Name,
                  Aspect::Contents) ||
        (Pointer && mayChange(Context, Usage, *Source->Site, *Pointer,
                              Pointer->getName(), Aspect::Contents)))
      return Edits.refuse("'" + Range->Root->getName() +
                          "' may change before the functor runs");
    if (Range->Single)
      refuseRace(Edits, Uses.OnDevice);
    const std::string Copy =
        stagingAt(*Source->Site, Usage).upload(*Range, writesThrough(Uses));
    Edits.replace(Source->Value->getSourceRange(),
                  "thrust::raw_pointer_cast(" + Copy + ".data())");
  }
}

void StructRepairer::repairMember(const FieldDecl &Field, Timing When) {
  MemberUses Uses = usesOfMember(Context, Field);
  if (!Uses.Unseen.empty())
    return Edits.refuse(Uses.Unseen);
  if (const auto *Owner = cast<CXXRecordDecl>(Uses.Field->getParent());
      Base == &Class || derivesFrom(*Base, *Owner))
    Base = Owner;
  const QualType T = Field.getType();
  const bool Pointer = T->isPointerType();
  const bool Indirect = Pointer || T->isReferenceType();
  const bool IsContainer = containerOf(heldType(T)).has_value();
  if (IsContainer && (!Indirect || When == Timing::AtConstruction))
    return holdView(Uses, T);
  const bool Owned = !Indirect && !isPlain(Context.AST, T);
  if (Owned)
    holdReference(Uses);

  // A constructor that takes a container and keeps the address of its elements.
  if (Pointer && !IsContainer &&
      llvm::any_of(Uses.Setters, [](const MemberSetter &Setter) {
        return containerOf(heldType(Setter.Param->getType())).has_value();
      })) {
    if (!Uses.OnHost.empty())
      Edits.refuse("the functor also uses the pointer on the host");
    for (const MemberSetter &Setter : Uses.Setters)
      retypeSetter(Setter, heldType(T).isConstQualified(), {});
    for (const FunctorUses &Usage : objectsOf(Uses))
      passView(Uses, Usage, writesThrough(Uses),
               heldType(T).isConstQualified());
    return;
  }
  // The member's own type serves if it names a container for all instances.
  const QualType Written = Uses.Field->getType();
  MemberPath Root{Field.getNameAsString(), Written};
  Root.Varies = Written->isDependentType() && !containerOf(heldType(Written));
  if (Root.Varies || Owned)
    Root.Type = Owned ? T.withConst() : T;
  const bool Through = Pointer && !IsContainer;
  const auto Paths = Through && !isHostReadable(Context, Field)
                         ? std::nullopt
                         : pathsFrom(Context, Uses.OnDevice, Root, Through,
                                     hostFieldsOf(Fault));
  const bool Reads =
      Paths && llvm::none_of(*Paths, [&](const MemberPath &P) {
        if (containerOf(heldType(P.Type)))
          return Owned && !P.Indirect &&
                 llvm::any_of(P.Mentions, [](const TokenRun &Mention) {
                   return Mention.after() == "[" &&
                          Mention.withBrackets().isAssigned();
                 });
        return isWritten(Context, P) || isArray(P.Type) ||
               (!Indirect && !P.Last);
      });
  if (Pointer && !Reads && isPlain(Context.AST, heldType(T)))
    return passDevicePointer(Uses);
  if (!Paths || (!Indirect && !Reads))
    return Edits.refuse("the functor needs '" + Field.getName() +
                        "' as a whole");
  keepOwnMentions(Uses);
  llvm::append_range(Snapshots, *pathsFrom(Context, Uses.OnDevice, Root,
                                           Through, hostFieldsOf(Fault)));
}

/// Other units that use a class from a header must be repaired with it.
void StructRepairer::share() {
  if (Context.SM.isInMainFile(Base->getLocation()))
    return;
  const FileOffset At =
      Context.Files.offsetOf(Context.SM.getExpansionLoc(Base->getLocation()));
  SharedChange Change{At.File + ":" + std::to_string(At.Offset),
                      Base->getNameAsString(),
                      {},
                      true};
  for (const SourceLocation Loc : Context.Files.mentions(Change.Name))
    Change.Mentions.push_back(Context.Files.offsetOf(Loc));
  Edits.share(std::move(Change));
}

Repair StructRepairer::run(Timing When) {
  llvm::DenseSet<const FieldDecl *> Done;
  for (const FunctorFault::Member &Member : Fault.Members)
    if (Done.insert(Member.Field).second)
      repairMember(*Member.Field, When);
  for (const FieldDecl *Field : llvm::make_first_range(Retyped))
    rewriteDeclaration(*Field);
  if (isHiddenFromGpu(
          Context.AST.getTypeDeclType(cast<TypeDecl>(Fault.Functor))))
    Edits.refuse("nvcc sends no local or private type to the GPU");
  for (const CXXMethodDecl *Operator :
       callOperators(Context.AST.getTypeDeclType(cast<TypeDecl>(&Class))))
    if (Operator->getBody() && !isConditional(*Operator))
      refuseHostOnlyNames(Edits, Operator->getBody()->getSourceRange());
  if (!Snapshots.empty())
    takeSnapshots(Edits, View, Class, *Keeper, Snapshots, Snapped);
  bool Uploads = false;
  for (const Staged &S : Stagings) {
    S.Copies->insert(S.Usage->Runs);
    Uploads |= S.Copies->uploads();
  }
  if (ClassChanged || !Snapshots.empty() || Edits.refused())
    share();
  return Edits.finish(
      Uploads ? "copy the data to the device and give the functor the copy"
              : "hold values and views of device memory in the functor");
}

Repair repairStruct(EditContext &Context, const FunctorFault &Fault,
                    Timing When) {
  return StructRepairer(Context, Fault).run(When);
}

} // namespace thrust_tidy
