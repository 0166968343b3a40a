#include "lib/analysis/defects/NestedContainers.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Algorithms.h"

using namespace clang;

namespace thrust_tidy {

static std::optional<Holding> anyContainerIn(QualType T) {
  return findHolding(T, [](const Container &, QualType) { return true; });
}

std::vector<NestedContainer> findNestedContainers(Tracer &Trace) {
  std::vector<NestedContainer> Found;
  std::vector<NestedContainer> Borrowed;
  for (const DeclaratorDecl *D : Trace.Code.variables()) {
    if (D->isImplicit() || D->getDeclContext()->isDependentContext())
      continue;
    const QualType T = D->getType();
    const QualType Pointee = T->getPointeeType();
    const auto Outer = findHolding(Pointee.isNull() ? T : Pointee,
                                   [](const Container &Held, QualType Type) {
                                     return deviceContainerOf(Type) &&
                                            anyContainerIn(Held.Element);
                                   });
    // A field is reported itself.
    if (!Outer || !Outer->Fields.empty())
      continue;
    (Pointee.isNull() && !isa<ParmVarDecl>(D) ? Found : Borrowed)
        .push_back({D, Outer->Held, *anyContainerIn(Outer->Held.Element)});
  }
  for (const NestedContainer &Other : Borrowed)
    if (llvm::none_of(Found, [&](const NestedContainer &Known) {
          return Known.Outer.Element == Other.Outer.Element;
        }))
      Found.push_back(Other);
  return Found;
}

/// The array that the vector \p Element is in, and the subscripts that pick it.
static Value arrayAround(Value Element, SmallVectorImpl<Distance> &Subscripts,
                         Tracer &Trace) {
  while (isa<ArraySubscriptExpr, CallExpr>(Element.E)) {
    const std::optional<Position> P = positionOfElement(Element, Trace);
    if (!P || Subscripts.size() > 8)
      break;
    Subscripts.push_back(P->Offset);
    Element = P->Buffer;
  }
  return Element;
}

static bool spansVectors(const Position &First, const Position &Last,
                         Tracer &Trace) {
  SmallVector<Distance> From, To;
  if (!containerOf(First.Buffer.E->getType()) ||
      objectIdentity(arrayAround(First.Buffer, From, Trace), Trace) !=
          objectIdentity(arrayAround(Last.Buffer, To, Trace), Trace))
    return false;
  return llvm::any_of(llvm::zip(From, To), [&](const auto &Pair) {
    const auto &[A, B] = Pair;
    const std::optional<int64_t> Apart = difference(A, B, Trace);
    // From the first vector to an end that is counted back from a size.
    return Apart ? *Apart != 0
                 : difference(A, {}, Trace) == 0 && !difference(B, {}, Trace);
  });
}

/// Whether the call treats the vector objects of its range as numbers. On the
/// host, an algorithm may well sort, copy or visit whole vectors.
static bool takesVectorsForElements(const CallExpr &Call,
                                    const AlgorithmCall &Algorithm) {
  if (Algorithm.runsOnGpu())
    return true;
  if (!Algorithm.Callables.empty())
    return false;
  const auto IsNumber = [](QualType T) {
    return !T.isNull() && T->isArithmeticType();
  };
  const StringRef Name = calleeName(Call);
  if (Name.contains("fill"))
    return IsNumber(Call.getArg(Call.getNumArgs() - 1)->getType());
  return Name == "sequence" || Name == "reduce" ||
         (Algorithm.isCopy() &&
          llvm::any_of(Algorithm.Iterators,
                       [&](const AlgorithmCall::Iterator &It) {
                         return IsNumber(
                             elementType(Call.getArg(It.Position)->getType()));
                       }));
}

std::vector<VectorsAsRange> findVectorsAsRanges(Tracer &Trace) {
  std::vector<VectorsAsRange> Found;
  for (const CallExpr *Call : all<CallExpr>(Trace.Code)) {
    const std::optional<AlgorithmCall> Algorithm = algorithmOf(*Call);
    if (!Algorithm)
      continue;
    for (const AlgorithmCall::Iterator &It : Algorithm->Iterators) {
      const Expr *First = Call->getArg(It.Position - It.IsEnd);
      const std::optional<Position> Begin = positionOf({First}, Trace);
      const QualType Element = elementType(First->getType());
      bool Spans = false;
      if (It.IsEnd && Begin)
        if (const auto End = positionOf({Call->getArg(It.Position)}, Trace))
          Spans = spansVectors(*Begin, *End, Trace);
      const bool OverVectors =
          !Element.isNull() && It.Selects == System::Host &&
          deviceContainerOf(QualType(Element->getBaseElementTypeUnsafe(), 0)) &&
          takesVectorsForElements(*Call, *Algorithm);
      if (!Spans && !OverVectors)
        continue;
      SmallVector<Distance> Subscripts;
      Found.push_back(
          {Call, First,
           Begin
               ? declarationOf(*arrayAround(Begin->Buffer, Subscripts, Trace).E)
               : nullptr,
           Spans});
      break;
    }
  }
  return Found;
}

} // namespace thrust_tidy
