#include "lib/fix/functor/LambdaRepair.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/functor/DataChanges.h"
#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewUses.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class LambdaRepairer {
public:
  LambdaRepairer(EditContext &Context, const FunctorFault &Fault,
                 const LambdaExpr &Lambda)
      : Context(Context), Edits(Context), Fault(Fault), Lambda(Lambda),
        Body(Lambda.getBody()->getSourceRange()),
        Usage(functorUsesOf(Context, Fault, Lambda)), Locals(Edits, Lambda),
        View(Edits, Needs, Lambda.getBeginLoc()) {}

  Repair run();

private:
  void repairCapture(const LambdaCapture &Capture, const FieldDecl &Field,
                     const Expr &Value);
  void repairInitCapture(const VarDecl &Variable);
  void repairThis(QualType Class);
  void repairHostPointer(const ValueDecl &Pointer, const Expr &Value,
                         ArrayRef<TokenRun> Mentions);
  /// \p Live is set if the lambda saw the object itself, and not a copy.
  void repairPath(const ValueDecl &Root, const MemberPath &Path, bool Live);
  void repairContainer(const ValueDecl &Root, const MemberPath &Path,
                       bool Live);
  void requireSteady(const ValueDecl &Root, StringRef Path, Aspect What);
  std::string capture(std::string Name);
  void requireAllCaptured();
  void rewriteCaptures();

  EditContext &Context;
  EditBuilder Edits;
  const FunctorFault &Fault;
  const LambdaExpr &Lambda;
  const SourceRange Body;
  const FunctorUses Usage;
  Staging Locals;
  ViewNeeds Needs{{}, true};
  ViewType View;
  /// The names that the repaired lambda captures, and its other captures.
  std::vector<std::string> Names, Others;
};

} // namespace

std::string LambdaRepairer::capture(std::string Name) {
  if (!llvm::is_contained(Names, Name))
    Names.push_back(Name);
  return Name;
}

void LambdaRepairer::requireSteady(const ValueDecl &Root, StringRef Path,
                                   Aspect What) {
  if (mayChange(Context, Usage, Lambda, Root, Path, What))
    Edits.refuse("'" + Path + "' may change before the lambda runs");
}

void LambdaRepairer::repairContainer(const ValueDecl &Root,
                                     const MemberPath &Path, bool Live) {
  const QualType Vector = heldType(Path.Type);
  const bool Indirect = Path.Type->isPointerType();
  const std::string Base = nameFor(Path.Text) + "_view";
  ViewUses Uses(Edits, Needs, Path.Type);
  for (const TokenRun &Mention : Path.Mentions)
    Uses.adapt(Mention, Edits.freshName(Base, Lambda));
  std::string Source = (Indirect ? "*" : "") + Path.Text;
  // The writes now reach the container itself.
  if (!Live && !Indirect && Uses.writes() && Lambda.isMutable())
    Edits.markUnsafe();
  Live |= Indirect || Uses.writes();
  if (containerOf(Vector)->Elements == Space::Host) {
    if (Live)
      requireSteady(Root, Path.Text, Aspect::Contents);
    Source = Locals.upload(rangeOfObject(Edits, Source, Vector), Uses.writes());
  } else if (Live) {
    requireSteady(Root, Path.Text, Aspect::Extent);
  } else if (mayChange(Context, Usage, Lambda, Root, Path.Text,
                       Aspect::Contents, true)) {
    // The lambda must go on seeing the elements as they were when it was made.
    Source = Locals.declare(nameFor(Path.Text) + "_copy", Source);
  }
  capture(Locals.declare(Base, View.converter(Lambda.getBeginLoc()) + "(" +
                                   Source + ")"));
}

void LambdaRepairer::repairPath(const ValueDecl &Root, const MemberPath &Path,
                                bool Live) {
  if (containerOf(heldType(Path.Type)))
    return repairContainer(Root, Path, Live);
  refuseHostPointer(Edits, Path);
  if (Live)
    requireSteady(Root, Path.Text,
                  Path.Type->isPointerType() ? Aspect::Extent
                                             : Aspect::Contents);
  const bool IsVariable = Path.Text == Root.getName();
  const bool Written = Live && isWritten(Context, Path);
  // All captures share the 4 KB of a kernel's parameters.
  const bool Fits =
      !Path.Type->isIncompleteType() &&
      Context.AST.getTypeSizeInChars(Path.Type).getQuantity() <= 512;
  std::string Replacement;
  // Device code can index a std::array only with a flag of nvcc's.
  if (Written || !Fits ||
      (isArray(Path.Type) && !(IsVariable && Path.Type->isArrayType()))) {
    const HostRange Range = rangeOfObject(Edits, Path.Text, Path.Type);
    if (Range.Single)
      refuseRace(Edits, Path.Mentions);
    if (llvm::any_of(Path.Mentions, [&](const TokenRun &Mention) {
          return !Range.Single && Mention.after() != "[";
        }))
      Edits.refuse("the code needs '" + Path.Text + "' as a whole");
    Replacement = capture(Locals.declare(
        Range.Name + "_ptr", "thrust::raw_pointer_cast(" +
                                 Locals.upload(Range, Written) + ".data())"));
    if (Range.Single)
      Replacement = "(*" + Replacement + ")";
  } else if (isHiddenFromGpu(Path.Type)) {
    return Edits.refuse("nvcc sends no local or private type to the GPU");
  } else if (IsVariable) {
    capture(Path.Text);
    return;
  } else {
    Replacement =
        capture(Locals.declare(nameFor(Path.Text) + "_copy", Path.Text));
  }
  for (const TokenRun &Mention : Path.Mentions)
    Edits.replace(Mention.range(), Replacement);
}

void LambdaRepairer::repairHostPointer(const ValueDecl &Pointer,
                                       const Expr &Value,
                                       ArrayRef<TokenRun> Mentions) {
  const std::optional<HostRange> Range = rangeOfPointer(Edits, Value);
  if (!Range)
    return Edits.refuse("it is not known how many elements '" +
                        Pointer.getName() + "' points to");
  requireSteady(Pointer, Pointer.getName(), Aspect::Contents);
  requireSteady(*Range->Root, Range->Name, Aspect::Contents);
  if (Range->Single)
    refuseRace(Edits, Mentions);
  const QualType Element = heldType(Pointer.getType());
  const bool Written = llvm::any_of(Mentions, [&](const TokenRun &Mention) {
    return mayWriteThrough(Context, Mention, Element);
  });
  const std::string Name =
      capture(Locals.declare(nameFor(Pointer.getName()) + "_ptr",
                             "thrust::raw_pointer_cast(" +
                                 Locals.upload(*Range, Written) + ".data())"));
  for (const TokenRun &Mention : Mentions)
    Edits.replace(Mention.range(), Name);
}

void LambdaRepairer::repairThis(QualType Class) {
  llvm::MapVector<const FieldDecl *, std::vector<TokenRun>> Fields;
  for (const TokenRun &Word : wordsReachedFrom(Context, Body)) {
    if (llvm::is_contained({".", "->", "::"}, Word.before()))
      continue;
    const bool Explicit = Word.text() == "this";
    if (Explicit && Word.after() != "->")
      return Edits.refuse("the lambda needs 'this' itself");
    const TokenRun Mention = Explicit ? Word.grown(0, 2) : Word;
    const StringRef Name = Mention.words().back().Text;
    const NamedDecl *Member = memberNamed(Class, Name);
    if (!Member || !Member->isCXXInstanceMember() ||
        (!Explicit &&
         isa_and_nonnull<VarDecl>(variableAt(Context, Name, Word.location())) &&
         contains(Context.SM, Body, Word.location())))
      continue;
    if (const auto *Field = dyn_cast<FieldDecl>(Member)) {
      Fields[Field].push_back(Mention);
      continue;
    }
    const auto *Method =
        dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
    if (!Method || !Method->isConst() || !Method->hasAttr<CUDADeviceAttr>() ||
        !pathsFrom(Context, Mention, {"*this", Class}, false,
                   hostFieldsOf(Fault)))
      return Edits.refuse("the lambda calls '" + Name +
                          "' on an object that cannot be copied to the GPU");
    for (const FieldDecl *Field : Method->getParent()->fields())
      requireSteady(*Field, Field->getName(), Aspect::Extent);
    Edits.replace(Mention.range(),
                  capture(Locals.declare("self", "*this")) + "." + Name);
  }
  for (const auto &[Field, Mentions] : Fields) {
    QualType T = Field->getType();
    if (Class.isConstQualified() && !Field->isMutable() &&
        !T->isReferenceType())
      T.addConst();
    const auto Paths = pathsFrom(
        Context, Mentions, {"this->" + Field->getNameAsString(), T, Field},
        false, hostFieldsOf(Fault));
    if (!Paths)
      return Edits.refuse("the lambda needs '" + Field->getName() +
                          "' as a whole");
    for (const MemberPath &Path : *Paths)
      repairPath(*Field, Path, true);
  }
}

/// `[&v = vector]`, `[v = &vector]` or `[v = vector]`.
void LambdaRepairer::repairInitCapture(const VarDecl &Variable) {
  const Expr *Object = &asWritten(*Variable.getInit());
  if (const auto *Address = dyn_cast<UnaryOperator>(Object);
      Address && Address->getOpcode() == UO_AddrOf)
    Object = &asWritten(*Address->getSubExpr());
  const std::optional<Container> Held = containerOf(Object->getType());
  const ValueDecl *Root = rootOf(*Object);
  if (!Held || Held->Elements == Space::Host || !Root || !isDeviceOnly(Lambda))
    return Edits.refuse("the capture is not of a plain variable");
  const std::string Source = Edits.text(*Object);
  ViewUses Uses(Edits, Needs, Variable.getType());
  Uses.adaptAll(Variable, Body);
  const bool Copied = !Variable.getType()->isPointerOrReferenceType();
  if ((Copied && Uses.writes()) ||
      mayChange(Context, Usage, Lambda, *Root, Source,
                Copied ? Aspect::Contents : Aspect::Extent, Copied))
    Edits.refuse("'" + Source + "' may change before the lambda runs");
  Others.push_back(Variable.getNameAsString() + " = " +
                   View.converter(Lambda.getBeginLoc()) + "(" + Source + ")");
}

void LambdaRepairer::repairCapture(const LambdaCapture &Capture,
                                   const FieldDecl &Field, const Expr &Value) {
  if (Capture.getCaptureKind() == LCK_This)
    return repairThis(Field.getType()->getPointeeType());
  const bool ByReference = Field.getType()->isReferenceType();
  const bool Faulty =
      ByReference ||
      llvm::any_of(Fault.Members, [&](const FunctorFault::Member &M) {
        return M.Field == &Field;
      });
  if (!Capture.capturesVariable()) {
    if (Faulty)
      return Edits.refuse("the lambda holds a copy of the whole object");
    return Others.push_back("*this");
  }
  const ValueDecl &Variable = *Capture.getCapturedVar();
  if (Lambda.isInitCapture(&Capture))
    return Faulty ? repairInitCapture(cast<VarDecl>(Variable))
                  : Others.push_back(Edits.text(Variable.getSourceRange()));
  if (!Faulty) {
    if (isHiddenFromGpu(Field.getType()))
      Edits.refuse("nvcc sends no local or private type to the GPU");
    capture(Variable.getNameAsString());
    return;
  }
  const QualType T = Variable.getType().getNonReferenceType();
  const std::vector<TokenRun> Mentions = mentionsOf(Context, Variable, Body);
  // Whether the variable, apart from its own address, is a host address.
  const bool HoldsHost =
      !containerOf(heldType(T)) &&
      llvm::is_contained(
          Fault.HostPointers,
          std::pair<const FieldDecl *, const FieldDecl *>(&Field, nullptr));
  const bool ToHost =
      T->isPointerType() && !containerOf(heldType(T)) &&
      (!ByReference || HoldsHost ||
       Context.values().spacesHeldBy(Variable).has(Space::Host));
  const auto Paths =
      ToHost && !isHostReadable(Context, Variable)
          ? std::nullopt
          : pathsFrom(Context, Mentions, {Variable.getNameAsString(), T},
                      ToHost, hostFieldsOf(Fault));
  if (ToHost && isPlain(Context.AST, heldType(T)) &&
      (!Paths || llvm::any_of(*Paths, [&](const MemberPath &Path) {
        return !containerOf(heldType(Path.Type)) && isWritten(Context, Path);
      })))
    return repairHostPointer(Variable, Value, Mentions);
  if (!Paths)
    return Edits.refuse("the lambda needs '" + Variable.getName() +
                        "' as a whole");
  for (const MemberPath &Path : *Paths) {
    if (Path.Text == Variable.getName() && !containerOf(heldType(T)) &&
        (!ByReference || HoldsHost))
      return Edits.refuse("'" + Variable.getName() + "' holds a host pointer");
    repairPath(Variable, Path, ByReference || Path.Indirect);
  }
}

/// A branch that this instantiation discards may name more than it captures.
void LambdaRepairer::requireAllCaptured() {
  for (const TokenRun &Name : wordsReachedFrom(Context, Body)) {
    if (llvm::is_contained({".", "->", "::"}, Name.before()))
      continue;
    const auto *Variable = dyn_cast_or_null<VarDecl>(
        variableAt(Context, Name.text(), Name.location()));
    if (Variable && Variable->hasLocalStorage() &&
        !contains(Context.SM, Lambda.getSourceRange(),
                  Variable->getLocation()) &&
        !Variable->isUsableInConstantExpressions(Context.AST) &&
        llvm::none_of(Lambda.captures(), [&](const LambdaCapture &C) {
          return C.capturesVariable() &&
                 C.getCapturedVar()->getLocation() == Variable->getLocation();
        }))
      Edits.refuse("only a discarded branch uses '" + Name.text() + "'");
  }
}

void LambdaRepairer::rewriteCaptures() {
  const bool MustList =
      Lambda.getCaptureDefault() != LCD_None && hasIfConstexpr(Context, Lambda);
  if (MustList)
    requireAllCaptured();
  else if (Lambda.getCaptureDefault() == LCD_ByCopy &&
           llvm::all_of(Lambda.explicit_captures(),
                        [&](const LambdaCapture &C) {
                          return Lambda.isInitCapture(&C);
                        }))
    return;
  if (Lambda.getCaptureDefault() != LCD_None && !MustList)
    Names = {"="};
  llvm::append_range(Names, Others);
  Edits.replace(Lambda.getIntroducerRange(),
                "[" + llvm::join(Names, ", ") + "]");
}

Repair LambdaRepairer::run() {
  satisfyNvcc(Edits, Lambda, Usage);
  requireOnlyGpu(Edits, Usage);
  for (const auto [Capture, Field, Value] :
       llvm::zip(Lambda.captures(), Lambda.getLambdaClass()->fields(),
                 Lambda.capture_inits()))
    if (Value && !Field->isInvalidDecl())
      repairCapture(Capture, *Field, *Value);
    else
      Edits.refuse("a capture does not compile");
  rewriteCaptures();
  refuseHostOnlyNames(Edits, Body);
  Locals.insert(Usage.Runs);
  return Edits.finish(
      Locals.uploads()
          ? "copy the data to the device and capture a view of the copy"
          : "capture values and views of device memory, by copy");
}

Repair repairLambda(EditContext &Context, const FunctorFault &Fault,
                    const LambdaExpr &Lambda) {
  return LambdaRepairer(Context, Fault, Lambda).run();
}

} // namespace thrust_tidy
