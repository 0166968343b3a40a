#include "lib/analysis/patterns/NestedContainers.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

static std::optional<HeldContainer> anyContainerIn(QualType T) {
  return findHeldContainer(T, [](const Container &, QualType) { return true; });
}

std::vector<NestedContainer> findNestedContainers(const UserCode &Code) {
  std::vector<NestedContainer> Found;
  std::vector<NestedContainer> Borrowed;
  for (const DeclaratorDecl *D : Code.variables()) {
    if (D->isImplicit() || D->getDeclContext()->isDependentContext())
      continue;
    const QualType T = D->getType();
    const QualType Pointee = T->getPointeeType();
    const auto Outer = findHeldContainer(
        Pointee.isNull() ? T : Pointee,
        [](const Container &Held, QualType Type) {
          return deviceContainerOf(Type) && anyContainerIn(Held.Element);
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

/// The address of the vector whose elements \p Iterator is in.
static ir::TermId vectorAround(const Expr &Iterator, Values &Known) {
  const SmallVector<ir::TermId> Buffers =
      buffersOf(Known.value(Iterator), Known.Terms);
  const Expr *Vector = Buffers.empty()
                           ? nullptr
                           : Known.exprAt(Known.Terms[Buffers.back()].Node);
  return Vector && containerOf(Vector->getType())
             ? Known.term(Known.contextOf(*Vector), *Vector)
             : ir::NoTerm;
}

/// Whether \p First and \p Last are the addresses of two elements of one array.
static bool areApart(ir::TermId First, ir::TermId Last, ir::TermTable &Terms) {
  if (!First || !Last ||
      !Terms.isEqual(lineageOf(First, Terms).back(),
                     lineageOf(Last, Terms).back()))
    return false;
  const std::optional<int64_t> Apart = Terms.value(Terms.minus(Last, First));
  // From the first vector to an end that is counted back from a size.
  return Apart ? *Apart != 0
               : Terms.isEqual(First, lineageOf(First, Terms).back());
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

std::vector<VectorsAsRange> findVectorsAsRanges(Values &Known) {
  std::vector<VectorsAsRange> Found;
  for (const CallExpr *Call : all<CallExpr>(Known.Code)) {
    const std::optional<AlgorithmCall> Algorithm = algorithmOf(*Call);
    if (!Algorithm)
      continue;
    for (const AlgorithmCall::Iterator &It : Algorithm->Iterators) {
      const Expr *First = Call->getArg(It.Position - It.IsEnd);
      const QualType Element = elementType(First->getType());
      const bool Spans =
          It.IsEnd && areApart(vectorAround(*First, Known),
                               vectorAround(*Call->getArg(It.Position), Known),
                               Known.Terms);
      const bool OverVectors =
          !Element.isNull() && It.Selects == System::Host &&
          deviceContainerOf(QualType(Element->getBaseElementTypeUnsafe(), 0)) &&
          takesVectorsForElements(*Call, *Algorithm);
      if (!Spans && !OverVectors)
        continue;
      const SmallVector<ir::TermId> Arrays =
          buffersOf(Spans ? vectorAround(*First, Known) : Known.value(*First),
                    Known.Terms);
      const Expr *Array = Arrays.empty()
                              ? nullptr
                              : Known.exprAt(Known.Terms[Arrays.back()].Node);
      Found.push_back(
          {Call, First, Array ? declarationOf(*Array) : nullptr, Spans});
      break;
    }
  }
  return Found;
}

} // namespace thrust_tidy
