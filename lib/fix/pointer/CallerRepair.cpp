#include "lib/fix/pointer/CallerRepair.h"
#include "lib/fix/GenericHelper.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/device/Streams.h"
#include "lib/fix/pointer/Portability.h"
#include "lib/fix/pointer/Results.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace thrust_tidy {

/// Whether a variable or result of type \p T takes the type of its value.
static bool followsValue(QualType T) {
  for (const Type *Sugar = T.getNonReferenceType().getTypePtr();;) {
    if (isa<SubstTemplateTypeParmType, AutoType, DecltypeType>(Sugar))
      return true;
    const Type *Next =
        Sugar->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
    if (std::exchange(Sugar, Next) == Next)
      return false;
  }
}

namespace {

/// Checks what helpers do with the values that are to become Thrust's pointers.
class TaggedUses {
public:
  explicit TaggedUses(EditBuilder &Edits)
      : Edits(Edits), Code(Edits.context().code()) {}

  void followVariable(const ValueDecl &Variable);

  /// The algorithms that get such values, and in which arguments.
  llvm::MapVector<const CallExpr *, SmallVector<unsigned>> Algorithms;
  /// The functions that return one.
  llvm::SmallPtrSet<const FunctionDecl *, 4> Returning;

private:
  bool follow(const Expr &E);
  bool followArgument(const Expr &Call, const Expr &Argument);
  bool isOnlyRead(const Expr &Element) const;

  EditBuilder &Edits;
  const UserCode &Code;
  llvm::SmallPtrSet<const ValueDecl *, 8> Seen;
};

} // namespace

void TaggedUses::followVariable(const ValueDecl &Variable) {
  if (!Seen.insert(&Variable).second)
    return;
  for (const Expr *Use : Code.uses(Variable))
    if (Code.function(*Use) != Variable.getDeclContext() || !follow(*Use))
      Edits.refuse("the helper needs a raw pointer on " +
                   lineOf(Edits.context().SM, Use->getExprLoc()));
}

/// Whether \p Element, which is going to be a proxy, becomes a number at once.
bool TaggedUses::isOnlyRead(const Expr &Element) const {
  const Expr &Whole = Code.outermost(Element);
  const Stmt *User = Code.parent(Whole);
  if (!Element.getType()->isArithmeticType() || !Whole.isPRValue() || !User)
    return false;
  if (const ValueDecl *Variable = Code.initialised(Whole))
    return !Variable->getType()->getContainedAutoType();
  if (isa<ReturnStmt>(User))
    return !Code.function(Whole)->getReturnType()->getContainedAutoType();
  const auto *Binary = dyn_cast<BinaryOperator>(User);
  return (Binary && !Binary->isCommaOp()) || isa<ExplicitCastExpr>(User);
}

bool TaggedUses::followArgument(const Expr &Call, const Expr &Argument) {
  const unsigned Position =
      llvm::find(argumentsOf(Call), &Argument) - argumentsOf(Call).begin();
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  if (const auto Model = Plain ? algorithmOf(*Plain) : std::nullopt) {
    Algorithms[Plain].push_back(Position);
    return !Model->HasPolicy &&
           (!llvm::is_contained(Model->Returns, Position) || follow(Call));
  }
  if (const ParmVarDecl *Param = parameterFor(Call, Argument)) {
    if (!Plain || !followsValue(Param->getType()) ||
        !cast<FunctionDecl>(Param->getDeclContext())->getPrimaryTemplate())
      return false;
    followVariable(*Param);
    return !Returning.contains(cast<FunctionDecl>(Param->getDeclContext())) ||
           follow(Call);
  }
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee || !isLibrary(*Callee))
    return false;
  if (const auto *Copy = dyn_cast<CXXConstructorDecl>(Callee))
    return Copy->isCopyOrMoveConstructor() && follow(Call);
  const StringRef Name = calleeName(Call);
  return Name == "distance" ||
         ((Name == "next" || Name == "prev" || Name == "make_tuple" ||
           (Name.starts_with("make_") && Name.ends_with("_iterator")) ||
           Callee->getOverloadedOperator() == OO_Plus) &&
          follow(Call));
}

/// Whether the code around \p E works if that is, or holds, a Thrust pointer.
bool TaggedUses::follow(const Expr &E) {
  const Expr &Whole = Code.outermost(E);
  if (const ValueDecl *Holder = Code.initialised(Whole)) {
    const auto *Variable = dyn_cast<VarDecl>(Holder);
    if (!Variable || !Variable->hasLocalStorage() ||
        isa<DecompositionDecl>(Variable) || !followsValue(Variable->getType()))
      return false;
    followVariable(*Variable);
    return true;
  }
  const Stmt *User = Code.parent(Whole);
  if (isa_and_nonnull<ReturnStmt>(User)) {
    Returning.insert(Code.function(Whole));
    return Whole.getType()->isPointerType() &&
           followsValue(Code.function(Whole)->getReturnType());
  }
  if (!isa_and_nonnull<Expr>(User))
    return User != nullptr;
  const auto &Parent = *cast<Expr>(User);
  const auto *Unary = dyn_cast<UnaryOperator>(User);
  if ((Unary && Unary->getOpcode() == UO_Deref) ||
      isa<ArraySubscriptExpr>(User))
    return isOnlyRead(Parent);
  if (const auto *Member = dyn_cast<MemberExpr>(User))
    return !Member->isArrow() && isa<FieldDecl>(Member->getMemberDecl()) &&
           follow(Parent);
  if (const auto *Binary = dyn_cast<BinaryOperator>(User)) {
    // What the other side is, is checked where it comes from.
    const ValueDecl *Target = declarationOf(*Binary->getLHS());
    if (Binary->getOpcode() == BO_Assign)
      return Target && Seen.contains(Target);
    return !Parent.getType()->isPointerType() || follow(Parent);
  }
  return (isa<CallExpr, CXXConstructExpr>(User) &&
          followArgument(Parent, Whole));
}

/// Why \p Call, with Thrust's pointers at \p Tagged, would not be right on the
/// GPU.
static std::string whyNotTagged(EditContext &Context, const CallExpr &Call,
                                ArrayRef<unsigned> Tagged) {
  const Analysis &Flow = *Context.analysis();
  const AlgorithmCall Model = *algorithmOf(Call);
  for (const AlgorithmCall::Iterator &It : Model.Iterators)
    if (It.Selects == System::Host &&
        !llvm::is_contained(Tagged, It.Position) &&
        !(Model.isCopy() &&
          Flow.spacesAt(Call, It.Position).within({Space::Host})))
      return "the helper has another range that would stay on the host";
  if (!streamFor(Context, Call).FitsDefault)
    return "it would not wait for the work on another stream";
  return whyNotOnGpu(Context, Flow, Call, Model);
}

Repair repairAtCaller(EditContext &Context, const FlowFinding &Raw) {
  constexpr StringRef Advice =
      "wrap the device pointers in 'thrust::device_pointer_cast'";
  const auto *Call = Raw.Caller.as<CallExpr>();
  const FunctionDecl *Helper = Call ? calleeOf(*Call) : nullptr;
  if (!Helper || !Helper->hasBody(Helper) || !Helper->getIdentifier() ||
      Context.analysis()->instances(*Call).size() > 1)
    return {Advice.str()};
  const FunctionDecl *Pattern = Helper->getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : *Helper;
  if (Written.getNumParams() != Helper->getNumParams())
    return {Advice.str()};
  EditBuilder Edits(Context);
  TaggedUses Uses(Edits);
  SmallVector<unsigned> Tagged, Fixed;
  for (const auto [Position, Argument] : llvm::enumerate(argumentsOf(*Call))) {
    if (!Argument->getType()->isPointerType() ||
        Position >= Helper->getNumParams() || !Argument->isPRValue() ||
        !Context.values().pointeesOf(*Argument).In.within(
            {Space::Device, Space::Managed}))
      continue;
    Tagged.push_back(Position);
    Edits.wrap(Argument->getSourceRange(), "thrust::device_pointer_cast(", ")");
    const QualType T = Written.getParamDecl(Position)->getType();
    if (!Helper->getPrimaryTemplate() ||
        !T.getNonReferenceType()->isTemplateTypeParmType())
      Fixed.push_back(Position);
    Uses.followVariable(*Helper->getParamDecl(Position));
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts());
  if (!Uses.Algorithms.count(Raw.Use.as<CallExpr>()) ||
      (Name && Name->hasExplicitTemplateArgs()) ||
      llvm::any_of(
          Fixed,
          [&](unsigned Position) {
            return !Written.getParamDecl(Position)->getType()->isPointerType();
          }) ||
      (!Fixed.empty() && !Pattern &&
       !Context.values().Whole.hasOnlySeenCallers(*Helper)))
    return {Advice.str()};
  Edits.include(Call->getBeginLoc(), "thrust/device_ptr.h");
  if (!Fixed.empty()) {
    Edits.markUnsafe();
    makeGeneric(Edits, Written, Fixed);
  }
  for (const auto &[Algorithm, Positions] : Uses.Algorithms)
    if (const std::string Why = whyNotTagged(Context, *Algorithm, Positions);
        !Why.empty())
      Edits.refuse(Why);
  AlgorithmCall Model;
  if (Uses.Returning.contains(Helper))
    Model.Returns = {Tagged.front()};
  std::vector<Place> Outside;
  llvm::copy_if(Raw.Consequences, std::back_inserter(Outside),
                [&](const Place &At) {
                  return At.S && Context.code().function(*At.S) ==
                                     Context.code().function(*Call);
                });
  Results(Edits, *Call, Model, Tagged).repair(/*Casts=*/true, Outside);
  return Edits.finish(Advice);
}

} // namespace thrust_tidy
