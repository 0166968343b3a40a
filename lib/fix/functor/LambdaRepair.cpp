#include "lib/fix/functor/LambdaRepair.h"
#include "lib/fix/device/DeviceCode.h"
#include "lib/fix/functor/DataChanges.h"
#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewUses.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {
namespace {

class LambdaRepairer {
public:
  LambdaRepairer(EditContext &Context, const FunctorFault &Fault,
                 const LambdaExpr &Lambda, Timing When,
                 const FunctionDecl *Instance)
      : Context(Context), Edits(Context), Fault(Fault), Lambda(Lambda),
        IsLate(When == Timing::AtEachRun), Instance(Instance),
        Body(Lambda.getBody()->getSourceRange()),
        Usage(functorUsesOf(Context, Fault, Lambda)), Locals(Edits, Lambda),
        View(Edits, Needs, Lambda.getBeginLoc()) {}

  Repair run();

private:
  void repairCapture(const LambdaCapture &Capture, const FieldDecl &Field,
                     const Expr &Value);
  void repairVariable(const ValueDecl &Variable, QualType T, bool ByReference,
                      bool HoldsHost, const Expr *Value);
  void repairNamed(const VarDecl &Variable);
  void repairPattern();
  std::vector<const VarDecl *> namedVariables();
  MemberPath root(std::string Text, QualType T,
                  const FieldDecl *Last = nullptr);
  std::string baseFor(StringRef Path);
  void repairMethod(const TokenRun &Mention, const NamedDecl &Member,
                    QualType Class);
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
  const VarDecl *soleHolder() const;
  void makeForEachRun(const VarDecl &Holder);

  EditContext &Context;
  EditBuilder Edits;
  const FunctorFault &Fault;
  const LambdaExpr &Lambda;
  const bool IsLate;
  /// For the lambda of a template: the function that says what its types are.
  const FunctionDecl *Instance;
  const SourceRange Body;
  const FunctorUses Usage;
  Staging Locals;
  ViewNeeds Needs{{}, true};
  ViewType View;
  /// The names that the repaired lambda captures, and its other captures.
  std::vector<std::string> Names, Others;
  bool CopiesContainer = false;
  /// The path that each name is made from.
  llvm::StringMap<std::string> Bases;
};

} // namespace

std::string LambdaRepairer::capture(std::string Name) {
  if (!llvm::is_contained(Names, Name))
    Names.push_back(Name);
  return Name;
}

MemberPath LambdaRepairer::root(std::string Text, QualType T,
                                const FieldDecl *Last) {
  MemberPath Root{std::move(Text), asPointer(Context.AST, T), Last};
  Root.Scope = Lambda.getSourceRange();
  return Root;
}

/// A name for \p Path that no other path has, as `pair[!i]` might of `pair[i]`.
std::string LambdaRepairer::baseFor(StringRef Path) {
  std::string Name = nameFor(Path);
  while (Path.contains('[') &&
         Bases.try_emplace(Name, Path).first->second != Path)
    Name += "_other";
  return Name;
}

void LambdaRepairer::requireSteady(const ValueDecl &Root, StringRef Path,
                                   Aspect What) {
  const auto ChangesIn = [&](const Expr *Handover) {
    FunctorUses One = Usage;
    llvm::erase_if(One.Runs, [&](const Expr *Run) {
      return !encloses(Run, *Handover, Context.code());
    });
    return mayChange(Context, One, *Handover, Root, Path, What);
  };
  if (IsLate ? llvm::any_of(Usage.Handovers, ChangesIn)
             : mayChange(Context, Usage, Lambda, Root, Path, What))
    Edits.refuse("'" + Path + "' may change before the lambda runs");
}

void LambdaRepairer::repairContainer(const ValueDecl &Root,
                                     const MemberPath &Path, bool Live) {
  const QualType Vector = heldType(Path.Type);
  const bool Indirect = Path.Type->isPointerType();
  const std::string Base = baseFor(Path.Text) + "_view";
  ViewUses Uses(Edits, Needs, Path.Type);
  for (const TokenRun &Mention : Path.Mentions)
    Uses.adapt(Mention, Edits.freshName(Base, Lambda));
  std::string Source = (Indirect ? "*" : "") + Path.Text;
  CopiesContainer |= !Live && !Indirect;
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
    Source = Locals.declare(baseFor(Path.Text) + "_copy", Source);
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
    requireSteady(Root, Path.CalledOn.empty() ? Path.Text : Path.CalledOn,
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
        capture(Locals.declare(baseFor(Path.Text) + "_copy", Path.Text));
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
    if (Explicit && !Member)
      return Edits.refuse("the lambda needs 'this' itself");
    if (!Member || !Member->isCXXInstanceMember() ||
        (!Explicit &&
         isa_and_nonnull<VarDecl>(variableAt(Context, Name, Word.location())) &&
         contains(Context.SM, Body, Word.location())))
      continue;
    if (const auto *Field = dyn_cast<FieldDecl>(Member)) {
      Fields[Field].push_back(Mention);
      continue;
    }
    repairMethod(Mention, *Member, Class);
  }
  std::vector<std::pair<const FieldDecl *, MemberPath>> All;
  for (const auto &[Field, Mentions] : Fields) {
    QualType T = Field->getType();
    if (Class.isConstQualified() && !Field->isMutable() &&
        !T->isReferenceType())
      T.addConst();
    const auto Paths = pathsFrom(
        Context, Mentions, root("this->" + Field->getNameAsString(), T, Field),
        false, hostFieldsOf(Fault));
    if (!Paths)
      return Edits.refuse("the lambda needs '" + Field->getName() +
                          "' as a whole");
    for (const MemberPath &Path : *Paths)
      All.emplace_back(Field, Path);
  }
  // The subscript of another path goes to the host with that.
  const auto IsInOther = [&](const TokenRun &Inner) {
    return llvm::any_of(
        llvm::make_second_range(All), [&](const MemberPath &Other) {
          return llvm::any_of(Other.Mentions, [&](const TokenRun &Outer) {
            return Outer.words().begin() < Inner.words().begin() &&
                   Inner.words().end() < Outer.words().end();
          });
        });
  };
  for (auto [Field, Path] : All) {
    llvm::erase_if(Path.Mentions, IsInOther);
    if (Path.Mentions.empty())
      requireSteady(*Field, Path.Text, Aspect::Contents);
    else
      repairPath(*Field, Path, true);
  }
}

void LambdaRepairer::repairMethod(const TokenRun &Mention,
                                  const NamedDecl &Member, QualType Class) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member.getAsFunction());
  const bool IsCopied =
      Method && Method->isConst() && Method->hasAttr<CUDADeviceAttr>() &&
      pathsFrom(Context, Mention, {"*this", Class}, false, hostFieldsOf(Fault));
  if (!IsCopied && (!Mention.precedes("( )") || !isAccessor(Context, &Member)))
    return Edits.refuse("the lambda calls '" + Member.getName() +
                        "' on an object that cannot be copied to the GPU");
  for (const FieldDecl *Field : Method->getParent()->fields())
    requireSteady(*Field, Field->getName(), Aspect::Extent);
  if (IsCopied)
    return Edits.replace(Mention.range(),
                         capture(Locals.declare("self", "*this")) + "." +
                             Member.getName());
  Edits.replace(Mention.grown(0, 2).range(),
                capture(Locals.declare(nameFor(Member.getName()) + "_copy",
                                       "this->" + Member.getName() + "()")));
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
  // Whether the variable, apart from its own address, is a host address.
  const bool HoldsHost = llvm::is_contained(
      Fault.HostPointers,
      std::pair<const FieldDecl *, const FieldDecl *>(&Field, nullptr));
  repairVariable(Variable, Variable.getType().getNonReferenceType(),
                 ByReference, HoldsHost, &Value);
}

/// \p Value is the expression that initialises the capture, if there is one.
void LambdaRepairer::repairVariable(const ValueDecl &Variable, QualType T,
                                    bool ByReference, bool HoldsHost,
                                    const Expr *Value) {
  const std::vector<TokenRun> Mentions = mentionsOf(Context, Variable, Body);
  const bool IsOwner = asPointer(Context.AST, T) != T;
  T = asPointer(Context.AST, T);
  HoldsHost = (HoldsHost || IsOwner) && !containerOf(heldType(T));
  const bool ToHost =
      T->isPointerType() && !containerOf(heldType(T)) &&
      (!ByReference || HoldsHost ||
       Context.values().spacesHeldBy(Variable).has(Space::Host));
  const auto Paths =
      ToHost && !isHostReadable(Context, Variable)
          ? std::nullopt
          : pathsFrom(Context, Mentions, root(Variable.getNameAsString(), T),
                      ToHost, hostFieldsOf(Fault));
  if (ToHost && Value && isPlain(Context.AST, heldType(T)) &&
      (!Paths || llvm::any_of(*Paths, [&](const MemberPath &Path) {
        return !containerOf(heldType(Path.Type)) && isWritten(Context, Path);
      })))
    return repairHostPointer(Variable, *Value, Mentions);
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

/// The locals around the lambda that its text names, apart from constants.
std::vector<const VarDecl *> LambdaRepairer::namedVariables() {
  std::vector<const VarDecl *> Named;
  for (const TokenRun &Name : wordsReachedFrom(Context, Body)) {
    if (llvm::is_contained({".", "->", "::"}, Name.before()))
      continue;
    const auto *Variable = dyn_cast_or_null<VarDecl>(
        variableAt(Context, Name.text(), Name.location()));
    if (Variable && Variable->hasLocalStorage() &&
        !contains(Context.SM, Lambda.getSourceRange(),
                  Variable->getLocation()) &&
        !Variable->isUsableInConstantExpressions(Context.AST) &&
        !llvm::is_contained(Named, Variable))
      Named.push_back(Variable);
  }
  return Named;
}

static const LambdaCapture *captureOf(const LambdaExpr &Lambda,
                                      const VarDecl &Variable) {
  const auto *Found =
      llvm::find_if(Lambda.captures(), [&](const LambdaCapture &C) {
        return C.capturesVariable() &&
               C.getCapturedVar()->getLocation() == Variable.getLocation();
      });
  return Found == Lambda.capture_end() ? nullptr : Found;
}

void LambdaRepairer::repairNamed(const VarDecl &Variable) {
  const LambdaCapture *Listed = captureOf(Lambda, Variable);
  const bool ByReference = Listed ? Listed->getCaptureKind() == LCK_ByRef
                                  : Lambda.getCaptureDefault() == LCD_ByRef;
  QualType T = Variable.getType().getNonReferenceType();
  if (Instance && !containerOf(heldType(T)))
    for (const ParmVarDecl *Param : Instance->parameters())
      if (Param->getLocation() == Variable.getLocation())
        T = Param->getType().getNonReferenceType();
  const bool IsOpen = T->isDependentType() && !containerOf(heldType(T));
  if (!IsOpen && (ByReference || !isPlain(Context.AST, heldType(T))))
    return repairVariable(Variable, T, ByReference, /*HoldsHost=*/false,
                          nullptr);
  if (ByReference) {
    requireSteady(Variable, Variable.getName(),
                  T->isPointerType() ? Aspect::Extent : Aspect::Contents);
    if (llvm::any_of(mentionsOf(Context, Variable, Body),
                     [&](const TokenRun &Mention) {
                       return mayWrite(Context, Mention, T);
                     }))
      Edits.refuse("the template does not say what '" + Variable.getName() +
                   "' is");
  }
  capture(Variable.getNameAsString());
}

/// The lambda of a template has no captures yet, and Clang drops it from an
/// instantiation in which it does not compile. Its text says what it captures.
void LambdaRepairer::repairPattern() {
  for (const LambdaCapture &Capture : Lambda.explicit_captures())
    if (Capture.getCaptureKind() == LCK_StarThis ||
        Lambda.isInitCapture(&Capture))
      Edits.refuse("the capture is not of a plain variable");
  for (const VarDecl *Variable : namedVariables())
    repairNamed(*Variable);
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
          Instance ? Instance : functionAt(Context, Body.getBegin()));
      Method && Method->isInstance())
    repairThis(Method->getFunctionObjectParameterType());
}

/// A branch that this instantiation discards may name more than it captures.
void LambdaRepairer::requireAllCaptured() {
  for (const VarDecl *Variable : namedVariables())
    if (!captureOf(Lambda, *Variable) &&
        !Lambda.getLambdaClass()->isDependentContext())
      Edits.refuse("only a discarded branch uses '" + Variable->getName() +
                   "'");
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

/// The variable that holds the lambda, if each of its mentions hands it
/// straight to a run.
const VarDecl *LambdaRepairer::soleHolder() const {
  const UserCode &Code = Context.code();
  const auto *Holder =
      dyn_cast_or_null<VarDecl>(Code.initialised(Code.outermost(Lambda)));
  if (!Holder || !Holder->hasLocalStorage() ||
      Holder->getType()->isReferenceType() || Usage.Stored || Usage.Leaves ||
      llvm::any_of(Lambda.captures(),
                   [&](const LambdaCapture &C) {
                     return Lambda.isInitCapture(&C) ||
                            C.getCaptureKind() == LCK_StarThis;
                   }) ||
      llvm::any_of(Usage.Handovers,
                   [&](const Expr *E) { return declarationOf(*E) != Holder; }))
    return nullptr;
  const llvm::SmallPtrSet<const Expr *, 4> Handed(Usage.Handovers.begin(),
                                                  Usage.Handovers.end());
  return Handed.size() == mentionsOf(Context, *Holder,
                                     {Holder->getLocation(),
                                      Code.function(Lambda)->getEndLoc()})
                              .size()
             ? Holder
             : nullptr;
}

/// Puts the lambda and its views into one for the host, which captures what it
/// did and makes it anew for each run.
void LambdaRepairer::makeForEachRun(const VarDecl &Holder) {
  const std::string Name =
      Edits.freshName("make_" + Holder.getNameAsString(), Lambda);
  Edits.replace(SourceRange(Holder.getLocation()), Name);
  for (const Expr *Handover : Usage.Handovers)
    Edits.replace(Handover->getSourceRange(), Name + "()");
  const std::string Outer =
      "\n" + Context.Files.indentation(Holder.getLocation()).str();
  const StringRef Step = StringRef(Outer).contains('\t') ? "\t" : "  ";
  // A macro may hold the captures together with the marks.
  std::string Opening = !Lambda.explicit_captures().empty()
                            ? Edits.text(Lambda.getIntroducerRange())
                        : Lambda.getCaptureDefault() == LCD_ByRef ? "[&]"
                                                                  : "[=]";
  Opening += " {";
  for (const std::string &Line : Locals.declarations())
    Opening += Outer + Step.str() + Line;
  Edits.wrap(Lambda.getSourceRange(), Opening + Outer + Step + "return ",
             ";" + Outer + "}");
  for (const Word &W : wordsOf(Context, Lambda.getSourceRange()).drop_front())
    if (const int Width = Context.Files.indentation(W.Loc).size();
        W.StartsLine && !W.InDirective && Width > 0)
      Edits.wrap(
          CharSourceRange::getCharRange(W.Loc.getLocWithOffset(-Width), W.Loc),
          Step, "");
}

Repair LambdaRepairer::run() {
  const VarDecl *Holder = IsLate ? soleHolder() : nullptr;
  if (IsLate && !Holder)
    return {};
  satisfyNvcc(Edits, Lambda, Usage);
  requireOnlyGpu(Edits, Usage);
  if (Lambda.getLambdaClass()->isDependentContext())
    repairPattern();
  else
    for (const auto [Capture, Field, Value] :
         llvm::zip(Lambda.captures(), Lambda.getLambdaClass()->fields(),
                   Lambda.capture_inits()))
      if (Value && !Field->isInvalidDecl())
        repairCapture(Capture, *Field, *Value);
      else
        Edits.refuse("a capture does not compile");
  rewriteCaptures();
  refuseHostOnlyNames(Edits, Body);
  // A copy would not outlive the function that makes the lambda.
  if (IsLate && (Locals.uploads() || CopiesContainer))
    return {};
  if (IsLate)
    makeForEachRun(*Holder);
  else
    Locals.insert(Usage.Runs);
  return Edits.finish(
      Locals.uploads()
          ? "copy the data to the device and capture a view of the copy"
          : "capture values and views of device memory, by copy");
}

Repair repairLambda(EditContext &Context, const FunctorFault &Fault,
                    const LambdaExpr &Lambda, Timing When,
                    const FunctionDecl *Instance) {
  return LambdaRepairer(Context, Fault, Lambda, When, Instance).run();
}

} // namespace thrust_tidy
