#include "lib/fix/kernel/StructParam.h"
#include "lib/fix/functor/MemberSources.h"
#include "lib/fix/kernel/Arguments.h"
#include "lib/fix/view/Redirect.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

namespace {

class StructSplitter {
public:
  StructSplitter(EditBuilder &Edits, ViewType &View, const FunctionDecl &Kernel,
                 unsigned Index, ArrayRef<Launch> Launches)
      : Edits(Edits), Context(Edits.context()), View(View), Kernel(Kernel),
        Param(*Kernel.getParamDecl(Index)), Index(Index), Launches(Launches) {}

  void run();

private:
  QualType concreteType() const;
  void spellForTemplate(MemberPath &Path, QualType Concrete);
  /// Whether the kernel gets the address of a device copy of a plain member.
  bool needsAddress(const MemberPath &Path);
  std::string declare(const MemberPath &Path);
  std::string objectOf(const Launch &Call, std::optional<Staging> &Copies);
  void adaptLaunch(const Launch &Call, ArrayRef<MemberPath> Paths);

  EditBuilder &Edits;
  EditContext &Context;
  ViewType &View;
  const FunctionDecl &Kernel;
  const ParmVarDecl &Param;
  const unsigned Index;
  ArrayRef<Launch> Launches;
};

} // namespace

/// The type of the parameter, in a template as one instantiation has it. Null
/// if the template leaves the struct itself open.
QualType StructSplitter::concreteType() const {
  const QualType T = Param.getType();
  if (!T->isDependentType())
    return T;
  const auto *Written = heldType(T)->getAs<TemplateSpecializationType>();
  if (const FunctionTemplateDecl *Template =
          Kernel.getDescribedFunctionTemplate();
      Template && Written && !Written->isTypeAlias())
    for (const FunctionDecl *Instance : Template->specializations())
      if (Instance->getNumParams() == Kernel.getNumParams())
        return Instance->getParamDecl(Index)->getType();
  return {};
}

/// Writes the type of \p Path with the arguments that the parameter's type has.
void StructSplitter::spellForTemplate(MemberPath &Path, QualType Concrete) {
  const auto Refuse = [&] {
    Edits.refuse("the kernel's template has no name for the type of '" +
                 Path.Text + "'");
  };
  if (!Path.Last)
    return Path.Type->getAs<SubstTemplateTypeParmType>() ? Refuse() : void();
  const auto &Owner = *cast<CXXRecordDecl>(Path.Last->getParent());
  if (&patternOf(Owner) == &Owner)
    return;
  QualType T =
      std::next(patternOf(Owner).field_begin(), Path.Last->getFieldIndex())
          ->getType();
  if (!T->isDependentType())
    return;
  const std::optional<Container> Held = containerOf(heldType(T));
  const bool IsPointer = !Held && T->isPointerType();
  T = Held ? Held->Element : heldType(T);
  const auto *Open = T.isNull() ? nullptr : T->getAs<TemplateTypeParmType>();
  const ArrayRef<TemplateArgument> Given =
      heldType(Param.getType())
          ->getAs<TemplateSpecializationType>()
          ->template_arguments();
  if (!Open || &Owner != heldType(Concrete)->getAsCXXRecordDecl() ||
      patternOf(Owner).getDescribedClassTemplate() == nullptr ||
      Open->getIndex() >= Given.size() || Path.IsStaged || needsAddress(Path) ||
      Given[Open->getIndex()].getKind() != TemplateArgument::Type)
    return Refuse();
  Path.Written = (IsPointer && T.isConstQualified() ? "const " : "") +
                 Given[Open->getIndex()].getAsType().getAsString(
                     Context.AST.getPrintingPolicy()) +
                 (IsPointer ? " *" : "");
}

bool StructSplitter::needsAddress(const MemberPath &Path) {
  const bool IsShared = Param.getType()->isPointerOrReferenceType();
  if (containerOf(heldType(Path.Type)) || Path.Type->isPointerType())
    return false;
  if (!isArray(Path.Type))
    return IsShared && isWritten(Context, Path);
  return (IsShared || !isWritten(Context, Path)) &&
         llvm::all_of(Path.Mentions, [](const TokenRun &Mention) {
           return Mention.after() == "[";
         });
}

/// Redirects the mentions of \p Path, and returns its new parameter.
std::string StructSplitter::declare(const MemberPath &Path) {
  const std::string Name = nameOfPath(Context, Path, Kernel);
  if (!needsAddress(Path))
    return redirect(Edits, View, Path, Name, *Kernel.getFirstDecl());
  const HostRange Range = rangeOfObject(Edits, Path.Text, Path.Type);
  if (Range.Holder.isNull())
    return "";
  if (Range.Single)
    refuseRace(Edits, Path.Mentions);
  for (const TokenRun &Mention : Path.Mentions)
    Edits.replace(Mention.range(), Range.Single ? "(*" + Name + ")" : Name);
  return spellElement(Edits, Range.Holder, !isWritten(Context, Path)) + " *" +
         Name;
}

/// Whether \p E may give another value, or do something, each time.
static bool doesWork(const Expr &E, const ASTContext &AST) {
  return E.HasSideEffects(AST, /*IncludePossibleEffects=*/false) ||
         findIn(&E, [](const Stmt &Part) {
           const FunctionDecl *Callee = calleeOf(Part);
           return isa<CXXNewExpr, CXXConstructExpr, InitListExpr>(Part) ||
                  (isa<CallExpr>(Part) &&
                   (!Callee || !isLibrary(*Callee) ||
                    (!isa<CXXOperatorCallExpr>(Part) &&
                     !llvm::is_contained({"get", "at", "front", "back"},
                                         calleeName(Part)))));
         });
}

/// What the name of a member follows at \p Call, such as `grids[1].` or
/// `owner->`. Empty if the host cannot reach the struct.
std::string StructSplitter::objectOf(const Launch &Call,
                                     std::optional<Staging> &Copies) {
  const LaunchArgument &Argument = Call.Arguments[Index];
  if (Argument.Type.isNull() || (heldType(Argument.Type).isConstQualified() &&
                                 !heldType(Param.getType()).isConstQualified()))
    return "";
  bool IsPointer = Argument.Type->isPointerType();
  const Expr *Object = Argument.Value;
  // The text of a launch that Clang has dropped is a name, `&name` or `*name`.
  if (!Object) {
    const std::string Text = Edits.text(Argument.Range);
    return Text[0] == '&'                ? Text.substr(1) + "."
           : Text[0] == '*' || IsPointer ? ""
                                         : Text + ".";
  }
  if (Param.getType()->isPointerOrReferenceType()) {
    const Pointees Found =
        pointeesAt(Context, Launches, Call, Index, IsPointer);
    if (Found.MayBeNull || !isHostObject(Edits, Found, Argument.Type))
      return "";
    if (IsPointer && isNullAtTimes(Context, *Object))
      Edits.markUnsafe();
  }
  if (doesWork(*Object, Context.AST)) {
    const bool IsObject = !IsPointer && Object->isLValue();
    return Copies->declare("argument" + std::to_string(Index + 1),
                           IsObject ? "&" + Edits.operand(*Object)
                                    : Edits.text(*Object)) +
           (IsPointer || IsObject ? "->" : ".");
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Object);
      Unary && Unary->getOpcode() == (IsPointer ? UO_AddrOf : UO_Deref)) {
    Object = Unary->getSubExpr();
    IsPointer = !IsPointer;
  } else if (const Expr *Owner = smartPointerOf(*Object)) {
    Object = Owner;
  }
  return Edits.operand(*Object) + (IsPointer ? "->" : ".");
}

void StructSplitter::adaptLaunch(const Launch &Call,
                                 ArrayRef<MemberPath> Paths) {
  std::optional<Staging> Copies;
  if (Call.Call)
    Copies.emplace(Edits, *Call.Call);
  const std::string Object =
      Index < Call.Arguments.size() ? objectOf(Call, Copies) : "";
  if (Object.empty())
    return Edits.refuse(
        "a launch may not pass a struct that the host can read");
  std::vector<std::string> Values;
  for (const MemberPath &Path : Paths) {
    StringRef Member =
        StringRef(Path.Text).ltrim('*').substr(Param.getName().size());
    Member = Member.drop_front(Member.starts_with("->") ? 2 : 1);
    std::string Value =
        (isIndirectContainer(Path) || Path.Text[0] == '*' ? "*" : "") + Object +
        Member.str();
    const QualType T =
        isIndirectContainer(Path) ? heldType(Path.Type) : Path.Type;
    if (Path.IsStaged || needsAddress(Path)) {
      if (!Copies)
        return refuseCopy(Edits, Call);
      Value = Copies->upload(rangeOfObject(Edits, Value, T),
                             isWritten(Context, Path));
    }
    if (needsAddress(Path))
      Value = "thrust::raw_pointer_cast(" + Value + ".data())";
    else if (containerOf(T) &&
             (!Path.Written.empty() ||
              needsExactViews(Kernel, Call,
                              Call.Arguments.size() + Paths.size() - 1)))
      Value = View.converter(Call.Range.getBegin()) + "(" + Value + ")" +
              (T.isConstQualified() ? ".as_const()" : "");
    Values.push_back(std::move(Value));
  }
  Edits.replace(Call.Arguments[Index].Range, llvm::join(Values, ", "));
  if (Copies)
    Copies->insert(Call.Call);
}

void StructSplitter::run() {
  const QualType T = concreteType();
  // Only a unit with the body knows the new signature.
  if (!Kernel.doesThisDeclarationHaveABody() || T.isNull() ||
      Param.hasDefaultArg() || !Param.getIdentifier())
    return Edits.refuse("the container is a member of a struct");
  MemberPath Root{Param.getNameAsString(), T};
  Root.Scope = Kernel.getSourceRange();
  auto Paths = pathsFrom(
      Context, mentionsOf(Context, Param, Kernel.getBody()->getSourceRange()),
      Root, T->isPointerType());
  if (!Paths || Paths->empty() ||
      llvm::any_of(*Paths, [](const MemberPath &Path) {
        return !Path.Last && Path.CalledOn.empty();
      }))
    return Edits.refuse("the kernel needs '" + Param.getName() +
                        "' as a whole");

  std::vector<std::string> Declarations;
  for (MemberPath &Path : *Paths) {
    const std::optional<Container> Held = containerOf(heldType(Path.Type));
    Path.IsStaged = Held && Held->Elements == Space::Host;
    if (Param.getType()->isDependentType())
      spellForTemplate(Path, T);
    Declarations.push_back(declare(Path));
  }
  for (const FunctionDecl *F : Kernel.redecls())
    Edits.replace(F->getParamDecl(Index)->getSourceRange(),
                  llvm::join(Declarations, ", "));
  for (const Launch &Call : Launches)
    // The instantiations of a template say what it passes.
    if (Call.InInstantiation || llvm::none_of(Launches, [&](const Launch &L) {
          return L.InInstantiation && L.Range == Call.Range;
        }))
      adaptLaunch(Call, *Paths);
}

void splitStructParam(EditBuilder &Edits, ViewType &View,
                      const FunctionDecl &Kernel, unsigned Index,
                      ArrayRef<Launch> Launches) {
  StructSplitter(Edits, View, Kernel, Index, Launches).run();
}

} // namespace thrust_tidy
