#include "lib/analysis/defects/ShortRanges.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace thrust_tidy {
namespace {

struct RangeUse {
  const Expr *Call, *First, *Last;
  /// The other iterators of the call.
  SmallVector<const Expr *> Others;
  bool IsCopy = false;
};

} // namespace

static void addRanges(const Expr &E, std::vector<RangeUse> &Uses) {
  const ArrayRef<const Expr *> Arguments = argumentsOf(E);
  const auto *Call = dyn_cast<CallExpr>(&E);
  if (const auto Algorithm = Call ? algorithmOf(*Call) : std::nullopt) {
    SmallVector<const Expr *> Others;
    for (const AlgorithmCall::Iterator &It : Algorithm->Iterators)
      if (!It.IsEnd)
        Others.push_back(Arguments[It.Position]);
    for (const AlgorithmCall::Iterator &It : Algorithm->Iterators)
      if (It.IsEnd) {
        Uses.push_back({&E, Arguments[It.Position - 1], Arguments[It.Position],
                        Others, Algorithm->isCopy()});
        llvm::erase(Uses.back().Others, Uses.back().First);
      }
    return;
  }
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(E));
  if (!Method || Arguments.size() < 2)
    return;
  const auto Owner = containerOf(Method->getFunctionObjectParameterType());
  if (!Owner || !StringRef(Owner->Name).starts_with("thrust::") ||
      calleeName(E) == "erase")
    return;
  for (unsigned I = 1; I < Method->getNumParams(); ++I)
    if (Method->getParamDecl(I)->getName() == "last")
      Uses.push_back({&E, Arguments[I - 1], Arguments[I]});
}

/// Moves \p P from a row of an array of arrays to that row's place in it.
static bool leaveRow(Position &P, Tracer &Trace) {
  if (!P.Buffer.as<ArraySubscriptExpr>() ||
      !P.Buffer.E->getType()->isArrayType())
    return false;
  const std::optional<Position> Outer = positionOfElement(P.Buffer, Trace);
  if (Outer)
    P = *Outer;
  return Outer.has_value();
}

/// Whether the author counted back from a size, or took an element's address.
/// `first + 9` says "nine elements".
static bool namesLastElement(const Position &P, Tracer &Trace) {
  return P.IsAddress || llvm::any_of(P.Offset.Parts, [&](const Summand &Part) {
           return Part.Negative ||
                  llvm::any_of(summands(Part.V, Trace),
                               [](const Summand &S) { return S.Negative; });
         });
}

/// Whether the buffer has one element more than its data, as offsets have.
static bool hasSpareElement(const Position &P, Tracer &Trace) {
  const QualType T = P.Buffer.E->getType();
  if (T->isArrayType() && T->getPointeeOrArrayElementType()->isCharType())
    return true;
  const std::optional<Distance> Extent = extentOf(P, Trace);
  if (Extent && !Extent->Parts.empty())
    return llvm::any_of(summands(Extent->Parts[0].V, Trace),
                        [&](const Summand &S) {
                          return !S.Negative && evaluate(S.V, Trace) == 1;
                        });
  const auto *Array =
      dyn_cast_or_null<DeclaratorDecl>(declarationOf(*P.Buffer.E));
  if (!Array || !Array->getTypeSourceInfo())
    return false;
  const auto Bound =
      Array->getTypeSourceInfo()->getTypeLoc().getAs<ArrayTypeLoc>();
  return Bound && Bound.getSizeExpr() &&
         summands({Bound.getSizeExpr()}, Trace).size() > 1;
}

/// Whether the function gives the last element, or the range from the second
/// one, a treatment of its own.
static bool treatsEndsApart(const RangeUse &Use, const Position &Last,
                            const Frame *In, ArrayRef<RangeUse> Uses,
                            Tracer &Trace) {
  const FunctionDecl *F = Trace.Code.function(*Use.Call);
  if (!F)
    return false;
  std::vector<std::string> Buffers{objectIdentity(Last.Buffer, Trace)};
  for (const Expr *Other : Use.Others)
    if (const auto P = positionOf({Other, In}, Trace))
      Buffers.push_back(objectIdentity(P->Buffer, Trace));
  return findIn(F->getBody(), [&](const Stmt &S) {
    if (!isa<ArraySubscriptExpr, BinaryOperator, CallExpr>(S) ||
        llvm::any_of(Uses, [&](const RangeUse &Any) {
          return encloses(Any.Last, S, Trace.Code);
        }))
      return false;
    const Value V{cast<Expr>(&S), In};
    const Stmt *Outer = consumer(*V.E, Trace.Code);
    std::optional<Position> P = positionOfElement(V, Trace);
    const bool IsElement = P.has_value();
    if (!P && !V.E->getType()->isArithmeticType())
      P = positionOf(V, Trace);
    if (!P || (!IsElement && Outer && isa<DeclStmt>(Outer) &&
               !isAtStart(*P, Trace) && remaining(*P, Trace) == 1))
      return false;
    const std::string Buffer = objectIdentity(P->Buffer, Trace);
    if (!llvm::is_contained(Buffers, Buffer))
      return false;
    if (!IsElement)
      return !P->FromEnd && difference(P->Offset, {}, Trace) == 1;
    // A look at the last element after the call only shows the mistake.
    const auto *Store = dyn_cast_or_null<Expr>(Outer);
    const bool Printed =
        Store &&
        (calleeName(*Store).contains("printf") ||
         (isa<CXXOperatorCallExpr>(Store) &&
          cast<CXXOperatorCallExpr>(Store)->getOperator() == OO_LessLess));
    return remaining(*P, Trace) == 1 && !Printed &&
           !isa_and_nonnull<UnaryOperator>(Store);
  });
}

static std::optional<ShortRange> examine(const RangeUse &Use, const Frame *In,
                                         ArrayRef<RangeUse> Uses,
                                         Tracer &Trace) {
  std::optional<Position> First = positionOf({Use.First, In}, Trace);
  const std::optional<Position> End = positionOf({Use.Last, In}, Trace);
  if (!First || !End || remaining(*End, Trace) != 1 ||
      !namesLastElement(*End, Trace) || hasSpareElement(*End, Trace))
    return std::nullopt;
  Position Last = *End;
  bool IsFlat = true;
  while (isAtStart(*First, Trace) && leaveRow(Last, Trace)) {
    IsFlat = false;
    if (!leaveRow(*First, Trace))
      break;
    const bool SameRow = difference(First->Offset, Last.Offset, Trace) == 0;
    if (SameRow)
      First->Offset = {};
    else if (remaining(Last, Trace) != 1)
      return std::nullopt;
  }
  if (!isAtStart(*First, Trace) || objectIdentity(First->Buffer, Trace) !=
                                       objectIdentity(Last.Buffer, Trace))
    return std::nullopt;

  bool FillsExactly = false, HasRoom = true;
  const std::optional<Distance> Extent = extentOf(*End, Trace);
  for (const Expr *Other : Use.Others) {
    const std::optional<Position> P = positionOf({Other, In}, Trace);
    if (P && !isAtStart(*P, Trace))
      return std::nullopt;
    const auto Room =
        P && IsFlat && Extent ? extentOf(*P, Trace) : std::nullopt;
    const auto Spare = Room ? difference(*Room, *Extent, Trace) : std::nullopt;
    if (Spare && *Spare < 0)
      return std::nullopt;
    FillsExactly |= Spare == 0;
    HasRoom &= Spare || !P || !IsFlat;
  }
  // `end() - 1` says "all but the last" unless a copy has room for just all.
  if ((End->FromEnd && !End->IsAddress && !(Use.IsCopy && FillsExactly)) ||
      treatsEndsApart(Use, *End, In, Uses, Trace))
    return std::nullopt;
  return ShortRange{Use.Call, {Use.Last, In}, Last.Buffer, HasRoom};
}

std::vector<ShortRange> findShortRanges(Tracer &Trace) {
  std::vector<RangeUse> Uses;
  for (const Expr *E : all<Expr>(Trace.Code))
    if (isa<CallExpr, CXXConstructExpr>(E))
      addRanges(*E, Uses);
  std::vector<ShortRange> Found;
  for (const RangeUse &Use : Uses)
    for (const Frame *In : Trace.contexts(*Use.Call))
      if (const auto Short = examine(Use, In, Uses, Trace)) {
        Found.push_back(*Short);
        if (!In)
          break;
      }
  return Found;
}

} // namespace thrust_tidy
