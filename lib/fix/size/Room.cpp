#include "lib/fix/size/Room.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace thrust_tidy {

/// 0 if \p T has no size.
int64_t RoomGauge::sizeOf(QualType T) const {
  if (T.isNull() || T->isDependentType() || T->isIncompleteType() ||
      !T->isConstantSizeType() ||
      (T->isRecordType() && T->getAsRecordDecl()->isInvalidDecl()))
    return 0;
  return Trace.AST.getTypeSizeInChars(T).getQuantity();
}

RoomGauge::Size RoomGauge::repaired(Value Bytes, int64_t Unit) {
  using Kind = WrongByteCount::Kind;
  const auto FaultAt = [&](Value V) {
    return llvm::find_if(
        Faults, [&](const WrongByteCount &F) { return F.Wrong == V.E; });
  };
  Size Result{Unit};
  for (const Value Step : Trace.path(Bytes))
    if (const auto *F = FaultAt(Step);
        F != Faults.end() && F->Is == Kind::Elements)
      Result.Scale = sizeOf(F->Element);
  for (const Value Factor : factors(Bytes, Trace)) {
    std::optional<int64_t> Known = evaluate(Factor, Trace);
    if (const auto *F = FaultAt(Trace.source(Factor));
        F != Faults.end() && F->Is != Kind::Elements)
      Known = F->Is == Kind::SizeOfTwice ? 1 : sizeOf(F->Element);
    if (!Known || llvm::MulOverflow(Result.Scale, *Known, Result.Scale))
      Result.Unknowns.push_back(identity(Factor, Trace));
  }
  llvm::sort(Result.Unknowns);
  return Result;
}

/// The call that allocates or resizes \p Buffer, if nothing else sets it.
Value RoomGauge::soleSetter(Value Buffer) {
  const ValueDecl *Named = declarationOf(*Buffer.E);
  SmallVector<const Expr *> Setters;
  for (const Write &W : Named ? Trace.Changes.of(*Named) : ArrayRef<Write>())
    if (!W.Assigned || !W.Assigned->isNullPointerConstant(
                           Trace.AST, Expr::NPC_ValueDependentIsNotNull))
      Setters.push_back(W.At);
  if (Setters.size() != 1)
    return {};
  return Trace.Code.function(*Setters[0]) == Trace.Code.function(*Buffer.E)
             ? Buffer.with(Setters[0])
             : Trace.fromSoleCaller(*Setters[0]);
}

std::optional<RoomGauge::Size>
RoomGauge::sizeOfBuffer(const Position &P, const Size &Needed, Room &Result) {
  const QualType T = P.Buffer.E->getType();
  if (T->isArrayType() || plainName(T) == "std::array")
    return Size{sizeOf(T)};
  const std::optional<Container> Held = containerOf(T);
  const auto *New = P.Origin.as<CXXNewExpr>();
  const Value Setter =
      P.Origin.as<CallExpr>() ? P.Origin : soleSetter(P.Buffer);
  if (Held || New) {
    const int64_t Unit = sizeOf(New ? New->getAllocatedType() : Held->Element);
    if (const std::optional<Distance> Extent = extentOf(P, Trace))
      return repaired(Extent->Parts.front().V, Unit);
    const std::string Own = objectIdentity(P.Buffer, Trace) + ".size";
    if (Setter && calleeName(*Setter.E) == "resize" &&
        !llvm::is_contained(Needed.Unknowns, Own))
      return repaired(Setter.with(argumentsOf(*Setter.E).front()), Unit);
    return Size{Unit, {Own}};
  }
  const std::optional<Signature> Known =
      Setter ? Trace.signatureOf(*Setter.E) : std::nullopt;
  if (!Known || !Known->find(Role::Bytes) ||
      calleeName(*Setter.E).contains("Pitch") ||
      (Known->Result.Does != Role::Allocates && !Known->find(Role::Allocates)))
    return std::nullopt;
  Result.Buffers.push_back(Setter.E->getBeginLoc());
  Result.IsRepaired = llvm::any_of(
      Faults, [&](const WrongByteCount &F) { return F.Call == Setter.E; });
  return repaired(
      Setter.with(argumentsOf(*Setter.E)[*Known->find(Role::Bytes)]));
}

/// The bytes from \p Pointer to the end of its buffer.
std::optional<RoomGauge::Size>
RoomGauge::sizeFrom(Value Pointer, const Size &Needed, Room &Result) {
  if (const auto *Address = Trace.source(Pointer).as<UnaryOperator>();
      Address && Address->getOpcode() == UO_AddrOf &&
      declarationOf(*Address->getSubExpr()))
    return Size{sizeOf(Address->getSubExpr()->getType())};
  const std::optional<Position> P = positionOf(Pointer, Trace);
  if (!P)
    return std::nullopt;
  const ValueDecl *Named = declarationOf(*P->Buffer.E);
  if (Named)
    Result.Buffers.push_back(Named->getLocation());
  Result.Suffices =
      isa_and_nonnull<ParmVarDecl>(Named) && Trace.Changes.of(*Named).empty();
  std::optional<Size> Whole = sizeOfBuffer(*P, Needed, Result);
  const std::optional<int64_t> Offset = difference(P->Offset, {}, Trace);
  if (!Whole || P->FromEnd || !Offset ||
      (*Offset != 0 && !Whole->Unknowns.empty()))
    return std::nullopt;
  Whole->Scale -= *Offset * sizeOf(Pointer.E->getType()->getPointeeType());
  return Whole;
}

/// Whether \p Longer is \p Shorter with one more call at its outer end.
static bool addsCaller(const Frame *Longer, const Frame *Shorter) {
  return Longer && (Shorter ? Longer->Call == Shorter->Call &&
                                  addsCaller(Longer->Caller, Shorter->Caller)
                            : !Longer->Caller);
}

Room RoomGauge::measure(const Expr &Pointer, Value Bytes) {
  Room Result;
  const Size Needed = repaired(Bytes);
  if (const std::optional<Size> Has =
          sizeFrom(Bytes.with(Pointer.IgnoreParenCasts()), Needed, Result);
      Has && Has->Scale > 0 && Has->Unknowns == Needed.Unknowns) {
    Result.IsShort = Has->Scale < Needed.Scale;
    Result.IsExact = Has->Scale == Needed.Scale;
    Result.Suffices = !Result.IsShort;
    return Result;
  }
  // The callers may know.
  const FunctionDecl *Outermost = Trace.Code.function(Pointer);
  for (const Frame *In = Bytes.In; In; In = In->Caller)
    Outermost = Trace.Code.function(*In->Call);
  size_t Left = Outermost ? callsOf(*Outermost, Trace.Code).size() : 0;
  if (Left == 0)
    return Result;
  Result.Suffices = Result.IsExact = true;
  for (const Frame *In : Trace.contexts(Pointer)) {
    if (!addsCaller(In, Bytes.In))
      continue;
    --Left;
    const Room Theirs = measure(Pointer, {Bytes.E, In});
    Result.Suffices &= Theirs.Suffices;
    Result.IsExact &= Theirs.IsExact;
    Result.IsShort |= Theirs.IsShort;
    Result.IsRepaired |= Theirs.IsRepaired;
    llvm::append_range(Result.Buffers, Theirs.Buffers);
  }
  if (Left != 0)
    Result.Suffices = Result.IsExact = false;
  return Result;
}

} // namespace thrust_tidy
