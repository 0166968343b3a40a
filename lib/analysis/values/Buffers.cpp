#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Containers.h"
#include "lib/model/Iterators.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace thrust_tidy {

static constexpr unsigned MaxBufferSteps = 96;

std::optional<int64_t> difference(const Distance &A, const Distance &B,
                                  Tracer &Trace) {
  SmallVector<Summand> Parts = A.Parts;
  for (const Summand &Part : B.Parts)
    Parts.push_back({Part.V, !Part.Negative});
  const std::optional<int64_t> Sum = total(Parts, Trace);
  return Sum ? std::optional(*Sum + A.Constant - B.Constant) : Sum;
}

/// The object of a library's method, or the only argument of its function.
static const Expr *subjectOf(const Expr &E) {
  const FunctionDecl *Callee = calleeOf(E);
  if (!Callee || !isLibrary(*Callee))
    return nullptr;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&E))
    return Call->getImplicitObjectArgument();
  return argumentsOf(E).size() == 1 ? argumentsOf(E).front() : nullptr;
}

/// Moves \p P to the element \p V, and returns what that is an element of.
static Value enterElement(Value V, Position &P) {
  V.E = &asWritten(*V.E);
  P.IsAddress = true;
  if (const auto *Subscript = V.as<ArraySubscriptExpr>()) {
    P.Offset.Parts.push_back({V.with(Subscript->getIdx()), false});
    return V.with(Subscript->getBase());
  }
  if (const auto *Operator = V.as<CXXOperatorCallExpr>()) {
    if (Operator->getOperator() != OO_Subscript ||
        !Operator->getArg(1)->getType()->isIntegerType())
      return {};
    P.Offset.Parts.push_back({V.with(Operator->getArg(1)), false});
    return V.with(Operator->getArg(0));
  }
  const StringRef Name = calleeName(*V.E);
  if (Name == "back") {
    P.FromEnd = true;
    --P.Offset.Constant;
  }
  return Name == "back" || Name == "front" ? V.with(subjectOf(*V.E)) : Value();
}

/// The pointer or container that \p V is computed from, if it is.
static Value enterOperand(Value V, Position &P) {
  const auto Move = [&](const Expr *From, const Expr *By, bool Back) {
    if (From->getType()->isIntegerType())
      std::swap(From, By);
    if (!By->getType()->isIntegerType())
      return Value();
    P.Offset.Parts.push_back({V.with(By), Back});
    return V.with(From);
  };
  if (const auto *Binary = V.as<BinaryOperator>();
      Binary && Binary->isAdditiveOp())
    return Move(Binary->getLHS(), Binary->getRHS(),
                Binary->getOpcode() == BO_Sub);
  if (const auto *Unary = V.as<UnaryOperator>();
      Unary && Unary->getOpcode() == UO_AddrOf)
    return enterElement(V.with(Unary->getSubExpr()), P);
  if (const auto *Operator = V.as<CXXOperatorCallExpr>()) {
    const OverloadedOperatorKind Kind = Operator->getOperator();
    if (Operator->getNumArgs() == 1 && Kind == OO_Amp)
      return enterElement(V.with(Operator->getArg(0)), P);
    if (Operator->getNumArgs() == 2 && (Kind == OO_Plus || Kind == OO_Minus))
      return Move(Operator->getArg(0), Operator->getArg(1), Kind == OO_Minus);
    return {};
  }
  const StringRef Name = calleeName(*V.E);
  const Expr *Subject = subjectOf(*V.E);
  const bool IsEnd = Name == "end" || Name == "cend";
  const bool Passes =
      IsEnd || (V.as<CXXConstructExpr>() && isHandle(V.E->getType())) ||
      llvm::is_contained({"begin", "cbegin", "data", "get", "raw_pointer_cast",
                          "device_pointer_cast"},
                         Name);
  P.FromEnd |= Subject && IsEnd;
  return Passes ? V.with(Subject) : Value();
}

static std::optional<Position> trace(Value V, Position P, Tracer &Trace) {
  for (unsigned Steps = 0; V && Steps < MaxBufferSteps; ++Steps) {
    const QualType T = V.E->getType();
    if (T->isArrayType() ||
        containerOf(V.E->IgnoreParenImpCasts()->getType()) ||
        plainName(T) == "std::array") {
      P.Buffer = P.Origin = Trace.object(V);
      return P;
    }
    if (isa<DeclRefExpr, MemberExpr>(V.E))
      P.Buffer = V;
    P.Origin = V;
    // Offsets before and after a change of type have different units.
    const auto *Cast = V.as<ExplicitCastExpr>();
    if (Cast && Cast->getCastKind() == CK_BitCast &&
        !Cast->getSubExpr()->getType()->isVoidPointerType())
      break;
    if (const Value Operand = enterOperand(V, P)) {
      V = Operand;
      P.Buffer = {};
    } else {
      V = Trace.step(V);
    }
  }
  return P.Buffer ? std::optional(P) : std::nullopt;
}

std::optional<Position> positionOf(Value Pointer, Tracer &Trace) {
  return trace(Pointer, {}, Trace);
}

std::optional<Position> positionOfElement(Value Element, Tracer &Trace) {
  Position P;
  const Value Whole = enterElement(Element, P);
  return trace(Whole, P, Trace);
}

QualType measuredType(Value V, Tracer &Trace) {
  const auto *Size = Trace.source(V).as<UnaryExprOrTypeTraitExpr>();
  return Size && Size->getKind() == UETT_SizeOf && !Size->isValueDependent()
             ? Size->getTypeOfArgument().getNonReferenceType()
             : QualType();
}

/// The \c n of an allocation of `n * sizeof(Element)` bytes by \p Call.
static Value allocatedCount(Value Call, QualType Element, Tracer &Trace) {
  const std::optional<Signature> Known = Trace.signatureOf(*Call.E);
  if (!Known || Element.isNull() ||
      (Known->Result.Does != Role::Allocates && !Known->find(Role::Allocates)))
    return {};
  const ArrayRef<const Expr *> Arguments = argumentsOf(*Call.E);
  if (calleeName(*Call.E) == "device_malloc" && Arguments.size() == 1)
    return Call.with(Arguments[0]);
  const std::optional<unsigned> Bytes = Known->find(Role::Bytes);
  const Value Size =
      Bytes ? Trace.source(Call.with(Arguments[*Bytes])) : Value();
  const auto *Product = Size.as<BinaryOperator>();
  if (!Product || Product->getOpcode() != BO_Mul)
    return {};
  for (const auto [Count, Unit] :
       {std::pair(Product->getLHS(), Product->getRHS()),
        std::pair(Product->getRHS(), Product->getLHS())})
    if (const QualType T = measuredType(Size.with(Unit), Trace);
        !T.isNull() && Trace.AST.hasSameUnqualifiedType(T, Element))
      return Size.with(Count);
  return {};
}

std::optional<Distance> extentOf(const Position &P, Tracer &Trace) {
  const QualType T = P.Buffer.E->getType();
  if (const auto *Array = Trace.AST.getAsConstantArrayType(T))
    return Distance{{}, Array->getSExtSize()};
  if (plainName(T) == "std::array" && !T->isDependentType())
    return Distance{{}, templateArguments(T)[1].getAsIntegral().getSExtValue()};
  Value Count;
  if (containerOf(T)) {
    Count = Trace.initialSize(P.Buffer);
  } else if (const auto *New = P.Origin.as<CXXNewExpr>()) {
    Count = P.Origin.with(New->getArraySize().value_or(nullptr));
  } else if (P.Origin.as<CallExpr>()) {
    Count = allocatedCount(P.Origin, elementType(T), Trace);
  } else if (const ValueDecl *Pointer = declarationOf(*P.Buffer.E)) {
    if (const ArrayRef<Write> Sets = Trace.Changes.of(*Pointer);
        Sets.size() == 1)
      Count = allocatedCount(P.Buffer.with(Sets[0].At), elementType(T), Trace);
  }
  return Count ? std::optional(Distance{{{Count, false}}}) : std::nullopt;
}

std::optional<int64_t> remaining(const Position &P, Tracer &Trace) {
  if (P.FromEnd)
    return difference({}, P.Offset, Trace);
  if (const std::optional<Distance> Extent = extentOf(P, Trace))
    if (const std::optional<int64_t> Left =
            difference(*Extent, P.Offset, Trace))
      return Left;
  // The offset may ask the container for its size.
  for (const Summand &Part : P.Offset.Parts)
    for (const Summand &Term : summands(Part.V, Trace))
      for (const Value Step : Trace.path(Term.V))
        if (calleeName(*Step.E) == "size" && subjectOf(*Step.E) &&
            objectIdentity(Step.with(subjectOf(*Step.E)), Trace) ==
                objectIdentity(P.Buffer, Trace))
          return difference({{{Step, false}}}, P.Offset, Trace);
  return std::nullopt;
}

bool isAtStart(const Position &P, Tracer &Trace) {
  return !P.FromEnd && difference(P.Offset, {}, Trace) == 0;
}

QualType elementType(QualType Iterator) {
  Iterator = Iterator.getNonReferenceType();
  if (Iterator->isPointerType())
    return Iterator->getPointeeType();
  const CXXRecordDecl *Class = Iterator->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  for (const NamedDecl *Found : Class->getDefinition()->lookup(
           &Class->getASTContext().Idents.get("value_type")))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
      return Alias->getUnderlyingType();
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const QualType Inherited = elementType(Base.getType());
        !Inherited.isNull())
      return Inherited;
  return {};
}

} // namespace thrust_tidy
