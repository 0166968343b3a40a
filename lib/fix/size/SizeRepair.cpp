#include "lib/fix/size/SizeRepair.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/TypeNames.h"
#include "lib/fix/size/OwnSize.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace clang;

namespace thrust_tidy {
namespace {

/// What one fault needs, before the others are considered.
struct SizePlan {
  std::string Advice, Refusal;
  /// "sizeof(float)"; empty if a factor is dropped.
  std::string Unit;
  /// The calls, sizes and buffers that tie it to other faults.
  std::vector<SourceLocation> Ties;
  /// A buffer whose size stays as it is has just the new size.
  bool IsConfirmed = false;
  /// Why it must not be made unless some fault of its group is confirmed.
  std::string Doubt;
};

class SizeRepairer {
public:
  SizeRepairer(EditContext &Context, ArrayRef<SizeFault> Faults)
      : Context(Context), Known(Context.values()), Code(Known.Code),
        Faults(Faults), Gauge(Known, Faults) {}

  std::vector<Repair> run();

private:
  bool feedsOnlyFaults(const Expr &Start, const Expr &Wrong, unsigned Depth);
  void checkCopy(const SizeFault &Fault, SizePlan &Plan, EditBuilder &Edits);
  SizePlan plan(const SizeFault &Fault);
  void edit(const SizeFault &Fault, const SizePlan &Plan, EditBuilder &Edits);
  std::map<SourceLocation, const CallExpr *> overrunBuffers();
  Repair repairGroup(ArrayRef<size_t> Members);

  EditContext &Context;
  Values &Known;
  const UserCode &Code;
  ArrayRef<SizeFault> Faults;
  RoomGauge Gauge;
  std::vector<SizePlan> Plans;
  std::map<SourceLocation, const CallExpr *> Overrun;
};

} // namespace

/// Whether the value of \p Start reaches nothing but the sizes for which
/// \p Wrong is blamed.
bool SizeRepairer::feedsOnlyFaults(const Expr &Start, const Expr &Wrong,
                                   unsigned Depth) {
  const auto Feeds = [&](const Expr *Use) {
    const auto *Store = dyn_cast_or_null<BinaryOperator>(Code.parent(*Use));
    return isInPattern(*Use, Code) ||
           (Store && Store->getOpcode() == BO_Assign &&
            Store->getLHS() == Use) ||
           (Depth < 8 && feedsOnlyFaults(*Use, Wrong, Depth + 1));
  };
  for (const Expr *E = &Start; E; E = dyn_cast_or_null<Expr>(Code.parent(*E))) {
    if (llvm::any_of(Faults, [&](const SizeFault &F) {
          return F.Mistake == &Wrong && Known.exprAt(F.Bytes) == E;
        }))
      return true;
    const Stmt *Parent = Code.parent(*E);
    if (isa_and_nonnull<ReturnStmt>(Parent))
      return llvm::all_of(callsOf(*Code.function(*E), Code), Feeds);
    const ValueDecl *Holder = Code.initialised(*E);
    if (const auto *Store = dyn_cast_or_null<BinaryOperator>(Parent);
        Store && Store->getOpcode() == BO_Assign)
      Holder = declarationOf(*Store->getLHS());
    else if (!Holder && Parent)
      Holder = parameterFor(*Parent, *E);
    if (Holder)
      return llvm::all_of(Code.uses(*Holder), Feeds);
  }
  return false;
}

void SizeRepairer::checkCopy(const SizeFault &Fault, SizePlan &Plan,
                             EditBuilder &Edits) {
  const StringRef Name = calleeName(*Fault.Sized);
  const auto IsOneOf = [&](unsigned Position,
                           std::initializer_list<int64_t> Values) {
    const auto Given = Known.Terms.value(
        Known.value(Fault.At, *Fault.Sized->getArg(Position)));
    return Given && llvm::is_contained(Values, *Given);
  };
  if (Name.contains("2D") ||
      (Name.contains("Symbol") && Fault.Sized->getNumArgs() > 3 &&
       !IsOneOf(3, {0})))
    Edits.refuse("the call has a pitch or an offset too");
  if (Name.contains("emset") && !Name.contains("2D") &&
      Fault.Sized->getNumArgs() > 2 && !IsOneOf(1, {0, -1, 255}))
    Edits.refuse("the value would fill each byte, not each element");
  bool IsExact = false;
  for (const Expr *End : endsOf(*Fault.Sized, Known)) {
    const QualType T = Context.AST.getBaseElementType(QualType(
        End->IgnoreParenCasts()->getType()->getPointeeOrArrayElementType(), 0));
    if (!Fault.ElementType.isNull() && !T->isVoidType() && !T->isCharType() &&
        !Context.AST.hasSameUnqualifiedType(T, Fault.ElementType))
      Edits.refuse("the two ends have elements of different types");
    const Room Found =
        Gauge.measure(*End, *Known.exprAt(Fault.Bytes), Fault.At);
    llvm::append_range(Plan.Ties, Found.Buffers);
    IsExact |= Found.IsExact;
    Plan.IsConfirmed |= Found.IsExact && !Found.IsRepaired;
    if (!Found.Suffices)
      Edits.refuse(Found.IsShort
                       ? "the new size would reach past the end of a buffer"
                       : "a buffer is not known to have room for the new size");
  }
  // A size that was in bytes already may well cover only a part.
  if (!IsExact && !Fault.Instead && Fault.Is != SizeFault::SizeOfTwice)
    Edits.refuse("no buffer of the call is known to have just that many "
                 "elements");
}

static void multiply(EditBuilder &Edits, const Expr &Count, StringRef Unit) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Count);
  const bool Bare = !isa<ConditionalOperator>(Count) &&
                    (!Binary || Binary->getOpcode() == BO_Mul);
  Edits.wrap(Count.getSourceRange(), Bare ? "" : "(",
             (Bare ? " * " : ") * ") + Unit);
}

void SizeRepairer::edit(const SizeFault &Fault, const SizePlan &Plan,
                        EditBuilder &Edits) {
  const Expr &Wrong = asWritten(*Fault.Mistake);
  if (Fault.Is != SizeFault::Elements || Fault.At.In || Fault.Instead)
    Edits.markUnsafe();
  if (Fault.Is == SizeFault::SizeOfTwice) {
    const auto *Product =
        dyn_cast_or_null<BinaryOperator>(consumer(Wrong, Code));
    if (!Product || !encloses(Fault.Sized, Wrong, Code))
      return Edits.refuse("other code may use the size");
    if (Fault.At.In)
      return Edits.refuse("the mistake may be the caller's");
    return Edits.replace(Product->getSourceRange(),
                         Edits.text(encloses(Product->getLHS(), Wrong, Code)
                                        ? *Product->getRHS()
                                        : *Product->getLHS()));
  }
  if (Fault.Instead)
    return Edits.replace(Wrong.getSourceRange(), Edits.text(*Fault.Instead));
  if (Fault.Is == SizeFault::Elements)
    return multiply(Edits, Wrong, Plan.Unit);
  if (Fault.Is != SizeFault::SizeOfOther && !Fault.HasCount)
    Edits.refuse("the number of elements is not known here");
  Edits.replace(Wrong.getSourceRange(), Plan.Unit);
}

SizePlan SizeRepairer::plan(const SizeFault &Fault) {
  SizePlan Plan{"multiply by the size of an element once"};
  Plan.Ties = {Fault.Sized->getBeginLoc(), Fault.Mistake->getBeginLoc()};
  EditBuilder Edits(Context);
  bool Shrinks = true;
  if (Fault.Is != SizeFault::SizeOfTwice) {
    const Expr &Use = Code.function(*Fault.Mistake) && Fault.At.In
                          ? asWritten(*Fault.Mistake)
                          : *Fault.Sized;
    Plan.Unit =
        "sizeof(" +
        spellType(Fault.ElementType, Known.exprAt(Fault.Pointer), Use, Edits) +
        ")";
    const bool Counts = Fault.Is == SizeFault::Elements;
    Plan.Advice =
        (Counts ? "multiply it by '" : "use the number of elements times '") +
        Plan.Unit + "'";
    Shrinks = !Counts && Context.AST.getTypeSize(
                             cast<UnaryExprOrTypeTraitExpr>(Fault.Mistake)
                                 ->getTypeOfArgument()
                                 .getNonReferenceType()) >
                             Context.AST.getTypeSize(Fault.ElementType);
  }
  if (Fault.Instead)
    Plan.Advice =
        "use the buffer's own size, '" + Edits.text(*Fault.Instead) + "'";
  edit(Fault, Plan, Edits);
  if (!feedsOnlyFaults(*Fault.Mistake, *Fault.Mistake, 0))
    Edits.refuse("other code may use the size");
  if (!endsOf(*Fault.Sized, Known).empty())
    checkCopy(Fault, Plan, Edits);
  else if (Shrinks)
    Plan.Doubt = "other code may need the larger allocation";
  if (Fault.IsLimit && !Fault.Instead)
    Plan.Doubt = "the limit of the index may be the mistake instead";
  Plan.Refusal = Edits.finish("").Refusal;
  return Plan;
}

/// The buffers of the copies that pass the end of one, even after the repairs.
std::map<SourceLocation, const CallExpr *> SizeRepairer::overrunBuffers() {
  std::map<SourceLocation, const CallExpr *> Result;
  for (const CallExpr *Call : all<CallExpr>(Code)) {
    const Signature *Roles = Known.signatureOf(*Call);
    const solve::Context At = Known.contextOf(*Call);
    if (!Roles || !Roles->find(Role::Bytes) || !At || Call->containsErrors())
      continue;
    Room Both;
    for (const Expr *End : endsOf(*Call, Known)) {
      const Room One = Gauge.measure(
          *End, *argumentsOf(*Call)[*Roles->find(Role::Bytes)], At);
      Both.IsShort |= One.IsShort;
      llvm::append_range(Both.Buffers, One.Buffers);
    }
    if (Both.IsShort)
      for (const SourceLocation Buffer : Both.Buffers)
        Result.emplace(Buffer, Call);
  }
  return Result;
}

Repair SizeRepairer::repairGroup(ArrayRef<size_t> Members) {
  EditBuilder Edits(Context);
  const auto RefuseFor = [&](const Expr &Size) {
    Edits.refuse("the size on " + lineOf(Context.SM, Size.getBeginLoc()) +
                 " would have to change with it");
  };
  const bool IsConfirmed =
      llvm::any_of(Members, [&](size_t I) { return Plans[I].IsConfirmed; });
  for (const size_t I : Members)
    if (!Plans[I].Refusal.empty())
      RefuseFor(*Faults[I].Mistake);
  std::map<SourceLocation, StringRef> Units;
  for (const size_t I : Members) {
    if (!IsConfirmed && !Plans[I].Doubt.empty())
      Edits.refuse(Plans[I].Doubt);
    for (const SourceLocation Tie : Plans[I].Ties)
      if (const auto Copy = Overrun.find(Tie); Copy != Overrun.end())
        RefuseFor(*Copy->second);
    if (Units.emplace(Faults[I].Mistake->getBeginLoc(), Plans[I].Unit)
            .first->second != Plans[I].Unit)
      Edits.refuse("other uses of this code need another edit");
    edit(Faults[I], Plans[I], Edits);
  }
  return Edits.finish("");
}

std::vector<Repair> SizeRepairer::run() {
  Overrun = overrunBuffers();
  llvm::IntEqClasses Groups(Faults.size());
  std::map<SourceLocation, size_t> ByTie;
  std::map<ir::TermId, size_t> BySize;
  for (const auto [I, Fault] : llvm::enumerate(Faults)) {
    Plans.push_back(plan(Fault));
    for (const SourceLocation Tie : Plans.back().Ties)
      Groups.join(I, ByTie.emplace(Tie, I).first->second);
    Groups.join(I, BySize
                       .try_emplace(Known.Terms.normal(Known.value(
                                        Fault.At, *Known.exprAt(Fault.Bytes))),
                                    I)
                       .first->second);
  }
  Groups.compress();
  std::vector<std::vector<size_t>> Members(Groups.getNumClasses());
  for (size_t I = 0; I < Faults.size(); ++I)
    Members[Groups[I]].push_back(I);
  std::vector<Repair> Repairs(Faults.size());
  for (const std::vector<size_t> &Group : Members) {
    const Repair Whole = repairGroup(Group);
    for (const size_t I : Group) {
      Repairs[I] = Whole;
      Repairs[I].Advice = Plans[I].Advice;
      if (!Plans[I].Refusal.empty())
        Repairs[I].Refusal = Plans[I].Refusal;
    }
  }
  return Repairs;
}

/// Nothing if a part of \p Found is in another unit.
static std::optional<SizeFault> inThisUnit(const rules::WrongByteCount &Found,
                                           Values &Known) {
  SizeFault Fault{Found, dyn_cast_or_null<CallExpr>(Known.exprAt(Found.Call)),
                  Known.exprAt(Found.Wrong),
                  Known.Whole.Types.find(Found.ElementKey)};
  if (!Fault.Sized || (Found.Pointer && !Known.exprAt(Found.Pointer)))
    return std::nullopt;
  Fault.At = Known.contextOf(*Fault.Sized, Found.Calls);
  return Fault.At ? std::optional(Fault) : std::nullopt;
}

std::vector<Repair> repairSizes(EditContext &Context,
                                ArrayRef<rules::WrongByteCount> Faults) {
  std::vector<Repair> All(
      Faults.size(),
      {"give the size in bytes", "the size passes through another file"});
  std::vector<SizeFault> Own;
  std::vector<Repair *> Places;
  for (const auto [Found, Fix] : llvm::zip_equal(Faults, All))
    if (std::optional<SizeFault> Fault = inThisUnit(Found, Context.values())) {
      Fault->Instead = ownSizeOf(Context, *Fault);
      Own.push_back(*Fault);
      Places.push_back(&Fix);
    }
  if (Own.empty())
    return All;
  for (const auto [Place, Fix] :
       llvm::zip_equal(Places, SizeRepairer(Context, Own).run())) {
    *Place = Fix;
    if (Own.size() != Faults.size())
      *Place = {Fix.Advice,
                "a size in another file may have to change with it"};
  }
  return All;
}

Repair repairPitch(EditContext &Context, const ShortPitch &Found) {
  EditBuilder Edits(Context);
  if (!Found.IsExact)
    Edits.markUnsafe();
  const std::string Unit =
      "sizeof(" + spellType(Found.Element, Found.Pointer, *Found.Call, Edits) +
      ")";
  multiply(Edits, asWritten(*Found.Pitch), Unit);
  return Edits.finish("multiply it by '" + Unit + "'");
}

} // namespace thrust_tidy
