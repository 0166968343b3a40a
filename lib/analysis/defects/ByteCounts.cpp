#include "lib/analysis/defects/ByteCounts.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/ElementCounts.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace thrust_tidy {
namespace {

using ByteFault = WrongByteCount::Kind;

/// A pointer of a call, and one type that it points to on its way there.
struct Typed {
  Value Pointer;
  QualType Element;
};

class Finder {
public:
  explicit Finder(Tracer &Trace)
      : Trace(Trace), AST(Trace.AST), Counts(Trace) {}
  std::vector<WrongByteCount> run();

private:
  int64_t sizeOf(QualType T) const {
    return AST.getTypeSizeInChars(T).getQuantity();
  }
  void addTypes(Value Pointer, SmallVectorImpl<Typed> &Types);
  SmallVector<Typed> pointersOf(Value Call, const Signature &Known);
  bool countsElements(Value Count, const Typed &Of, const Expr *&Evidence);
  bool contradicts(QualType Measured, const Typed &Of, ArrayRef<Value> Rest);
  std::optional<WrongByteCount> examine(const CallExpr &Call, Value Bytes,
                                        ArrayRef<Typed> Pointers);

  Tracer &Trace;
  ASTContext &AST;
  ElementCounts Counts;
};

} // namespace

void Finder::addTypes(Value Pointer, SmallVectorImpl<Typed> &Types) {
  SmallVector<Typed> Seen;
  for (const Value Step : Trace.path(Pointer)) {
    const QualType T = Step.E->getType();
    if (!T->isPointerType())
      continue;
    const QualType Element = AST.getBaseElementType(T->getPointeeType());
    if (Element->isIncompleteType() || !Element->isObjectType() ||
        Element->isDependentType() ||
        (Element->isRecordType() &&
         Element->getAsRecordDecl()->isInvalidDecl()))
      continue;
    // A cast to bytes says nothing new, but a buffer of bytes may hold
    // anything.
    if (sizeOf(Element) == 1 && Step.as<CastExpr>())
      continue;
    if (sizeOf(Element) == 1)
      return;
    Seen.push_back({Step, Element.getUnqualifiedType()});
  }
  Types.append(Seen);
}

SmallVector<Typed> Finder::pointersOf(Value Call, const Signature &Known) {
  SmallVector<Typed> Types;
  for (const auto [Argument, Does] :
       llvm::zip(argumentsOf(*Call.E), Known.Parameters)) {
    if (Does.Does == Role::Allocates) {
      const Value Address = Trace.source(Call.with(Argument));
      const auto *Taken = Address.as<UnaryOperator>();
      if (!Taken || Taken->getOpcode() != UO_AddrOf)
        continue;
      // What the pointer held before does not matter.
      const Value Pointer = Address.with(Taken->getSubExpr());
      addTypes(Pointer, Types);
      llvm::erase_if(Types,
                     [&](const Typed &T) { return T.Pointer.E != Pointer.E; });
    } else if (llvm::is_contained(
                   {Role::Destination, Role::Source, Role::Registers},
                   Does.Does)) {
      addTypes(Call.with(Argument), Types);
    } else if (Does.Does == Role::Symbol && Argument->isLValue()) {
      const QualType Element = AST.getBaseElementType(Argument->getType());
      if (!Element->isIncompleteType() && sizeOf(Element) > 1)
        Types.push_back({Call.with(Argument), Element.getUnqualifiedType()});
    }
  }
  if (Known.Result.Does == Role::Allocates)
    if (const auto *Cast =
            dyn_cast_or_null<ExplicitCastExpr>(consumer(*Call.E, Trace.Code)))
      addTypes(Call.with(Cast), Types);
  return Types;
}

bool Finder::countsElements(Value Count, const Typed &Of,
                            const Expr *&Evidence) {
  if ((Evidence = Counts.evidence(Count, Of.Element)))
    return true;
  const std::optional<Position> P = positionOf(Of.Pointer, Trace);
  if (!P || !isAtStart(*P, Trace))
    return false;
  const std::optional<Distance> Extent = extentOf(*P, Trace);
  return Extent && difference(*Extent, {{{Count, false}}}, Trace) == 0;
}

/// Whether a \p Whole is made of, or derived from, a \p Part.
static bool contains(QualType Whole, QualType Part, const ASTContext &AST) {
  Whole = AST.getBaseElementType(Whole);
  if (AST.hasSameUnqualifiedType(Whole, Part) ||
      (Whole->isArithmeticType() && Part->isArithmeticType() &&
       AST.getTypeSize(Whole) == AST.getTypeSize(Part)))
    return true;
  const RecordDecl *Class = Whole->getAsRecordDecl();
  if (!Class)
    return false;
  if (Class->isUnion() || typeArgument(Whole, 0) == Part.getCanonicalType())
    return true;
  const auto *Derived = dyn_cast<CXXRecordDecl>(Class);
  return llvm::any_of(Class->fields(),
                      [&](const FieldDecl *F) {
                        return contains(F->getType(), Part, AST);
                      }) ||
         (Derived && Derived->hasDefinition() &&
          llvm::any_of(Derived->bases(), [&](const CXXBaseSpecifier &B) {
            return contains(B.getType(), Part, AST);
          }));
}

/// Whether `Rest * sizeof(Measured)` cannot be meant for these elements.
bool Finder::contradicts(QualType Measured, const Typed &Of,
                         ArrayRef<Value> Rest) {
  const QualType Unit = AST.getBaseElementType(Measured);
  if (sizeOf(Unit) == sizeOf(Of.Element) || contains(Unit, Of.Element, AST))
    return false;
  const Expr *Evidence = nullptr;
  if (Rest.size() == 1 && countsElements(Rest[0], Of, Evidence) &&
      !Measured->isArrayType())
    return true;
  // Another factor may convert between the two sizes.
  return !contains(Of.Element, Unit, AST) &&
         llvm::none_of(Rest, [&](Value Factor) {
           const auto *Binary = Trace.source(Factor).as<BinaryOperator>();
           const std::optional<int64_t> Known = evaluate(Factor, Trace);
           return (Binary && (Binary->getOpcode() == BO_Div ||
                              Binary->getOpcode() == BO_Shr)) ||
                  (Known && *Known == sizeOf(Of.Element) / sizeOf(Unit));
         });
}

std::optional<WrongByteCount> Finder::examine(const CallExpr &Call, Value Bytes,
                                              ArrayRef<Typed> Pointers) {
  SmallVector<Value> Sizes, Rest;
  for (const Value Factor : factors(Bytes, Trace)) {
    const QualType T = measuredType(Factor, Trace);
    if (T.isNull())
      Rest.push_back(Factor);
    else if (!T->isConstantSizeType())
      return std::nullopt;
    else if (sizeOf(T) > 1)
      Sizes.push_back(Factor);
  }
  WrongByteCount Found{ByteFault::Elements, &Call, Bytes, Bytes.E};
  Found.HasCount = !Rest.empty();
  const auto Blame = [&](const Typed &Of) {
    Found.Pointer = Of.Pointer.E;
    Found.Element = Of.Element;
    return Found;
  };
  if (Sizes.empty()) {
    if (factors(Bytes, Trace).size() == Rest.size())
      for (const Typed &Of : Pointers)
        if (countsElements(Bytes, Of, Found.Evidence))
          return Blame(Of);
    return std::nullopt;
  }
  if (Sizes.size() > 1) {
    // `8 * sizeof(T)` counts bits, and there may be an element for each.
    if (llvm::any_of(Rest, [&](Value F) {
          return Trace.source(F).as<IntegerLiteral>() &&
                 evaluate(F, Trace) == 8;
        }))
      return std::nullopt;
    const bool FirstIsHere =
        encloses(&Call, *Sizes.front().E, Trace.Code) &&
        isa<UnaryExprOrTypeTraitExpr>(asWritten(*Sizes.front().E)) &&
        !measuredType(Sizes.front(), Trace)->isArrayType();
    Found.Is = ByteFault::SizeOfTwice;
    Found.Wrong = Trace.source(FirstIsHere ? Sizes.front() : Sizes.back()).E;
    Found.Evidence = Trace.source(FirstIsHere ? Sizes.back() : Sizes.front()).E;
    return Found;
  }
  const QualType Measured = measuredType(Sizes[0], Trace);
  Found.Wrong = Trace.source(Sizes[0]).E;
  Found.Is = ByteFault::SizeOfContainer;
  if (const std::optional<Container> Held = containerOf(Measured);
      Held && !Held->Element.isNull())
    for (const Typed &Of : Pointers)
      if (AST.hasSameUnqualifiedType(Of.Element, Held->Element))
        return Blame(Of);
  // With a size that is right for `p`, the `&` of `&p` is the mistake.
  if (calleeName(Call).contains("Memset") &&
      llvm::any_of(Pointers, [&](const Typed &Of) {
        return Of.Pointer.as<UnaryOperator>() && Of.Element->isPointerType() &&
               AST.hasSameUnqualifiedType(Of.Element->getPointeeType(),
                                          Measured);
      }))
    return std::nullopt;
  Found.Is = Measured->isPointerType() ? ByteFault::SizeOfPointer
                                       : ByteFault::SizeOfOther;
  if (!Pointers.empty() && llvm::all_of(Pointers, [&](const Typed &Of) {
        // A pointer is as large as one double, but an array of them is not.
        const bool OwnPointer =
            Measured->isPointerType() && Rest.empty() &&
            AST.hasSameUnqualifiedType(Measured->getPointeeType(), Of.Element);
        return contradicts(Measured, Of, Rest) ||
               (OwnPointer && llvm::any_of(Pointers, [&](const Typed &Any) {
                  const auto P = positionOf(Any.Pointer, Trace);
                  const auto Extent = P ? extentOf(*P, Trace) : std::nullopt;
                  return Extent && difference(*Extent, {}, Trace) != 1;
                }));
      }))
    return Blame(Pointers.front());
  return std::nullopt;
}

static bool involvesCuda(const Signature &Known) {
  return llvm::any_of(
      llvm::concat<const Operand>(Known.Parameters, ArrayRef(Known.Result)),
      [](const Operand &O) {
        return O.Does == Role::Kind || O.Does == Role::Registers ||
               (O.In != Space::Host && O.In != Space::Unknown);
      });
}

/// Whether a CUDA call is given the pointer that receives the result of \p
/// Call.
static bool feedsCuda(const CallExpr &Call, Tracer &Trace) {
  const auto *Cast =
      dyn_cast_or_null<ExplicitCastExpr>(consumer(Call, Trace.Code));
  if (!Cast)
    return false;
  const ValueDecl *Pointer =
      Trace.Code.initialised(Trace.Code.outermost(*Cast));
  if (const auto *Store =
          dyn_cast_or_null<BinaryOperator>(consumer(*Cast, Trace.Code)))
    Pointer = declarationOf(*Store->getLHS());
  return Pointer &&
         llvm::any_of(Trace.Code.uses(*Pointer), [&](const Expr *Use) {
           const Stmt *User = consumer(*Use, Trace.Code);
           const auto Known = User ? Trace.signatureOf(*User) : std::nullopt;
           return Known && involvesCuda(*Known);
         });
}

std::vector<WrongByteCount> Finder::run() {
  std::vector<WrongByteCount> Found;
  for (const CallExpr *Call : all<CallExpr>(Trace.Code)) {
    const std::optional<Signature> Known = Trace.signatureOf(*Call);
    const auto Bytes = Known ? Known->find(Role::Bytes) : std::nullopt;
    if (!Bytes || Call->containsErrors() ||
        (!involvesCuda(*Known) && !feedsCuda(*Call, Trace)))
      continue;
    const Expr *Argument = argumentsOf(*Call)[*Bytes];
    llvm::SmallPtrSet<const Expr *, 4> Blamed;
    for (const Frame *In : Trace.contexts(*Call)) {
      if (In && Blamed.contains(In->Call))
        continue;
      auto One = examine(*Call, {Argument, In}, pointersOf({Call, In}, *Known));
      if (!One || isRuledOut(*Call, In, Trace))
        continue;
      // A helper that passes its parameter on is not at fault.
      if (One->Is == ByteFault::Elements)
        for (const Value Step : Trace.path(One->Bytes))
          for (const Frame *F = In; F; F = F->Caller)
            if (llvm::is_contained(argumentsOf(*F->Call), Step.E))
              One->Wrong = Step.E;
      Found.push_back(*One);
      if (!In)
        break;
      Blamed.insert(In->Call);
    }
  }
  return Found;
}

std::vector<WrongByteCount> findWrongByteCounts(Tracer &Trace) {
  return Finder(Trace).run();
}

} // namespace thrust_tidy
