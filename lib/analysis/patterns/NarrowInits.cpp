#include "lib/analysis/patterns/NarrowInits.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Iterators.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace thrust_tidy {

static bool isNumber(QualType T) {
  return !T.isNull() && T->isBuiltinType() && T->isArithmeticType();
}

/// Whether a \p From loses its fraction or its high bits in a \p To.
static bool narrows(QualType From, QualType To, const ASTContext &AST) {
  if (!isNumber(From) || !isNumber(To))
    return false;
  if (From->isFloatingType() != To->isFloatingType())
    return From->isFloatingType();
  return AST.getTypeSize(From) > AST.getTypeSize(To);
}

/// What \p Functor returns when it is given \p Operand; null if unknown.
static QualType resultOf(const Expr &Functor, QualType Operand) {
  const QualType T = Functor.getType();
  if (const auto *Function =
          (T->isPointerType() ? T->getPointeeType() : T)->getAs<FunctionType>())
    return Function->getReturnType().getNonReferenceType();
  const auto Operators = callOperators(T);
  if (Operators.size() != 1)
    return {};
  const QualType Result = Operators[0]->getReturnType().getNonReferenceType();
  if (!Result->isDependentType() && !Result->isUndeducedType())
    return Result;
  const std::string Name = plainName(T);
  const bool KeepsType =
      isLibrary(*Operators[0]) &&
      llvm::is_contained({"plus", "minus", "multiplies", "divides", "maximum",
                          "minimum", "negate", "square"},
                         StringRef(Name).rsplit("::").second);
  return KeepsType ? Operand : QualType();
}

/// The type that the author gave to the place where the result of \p Call goes.
static QualType declaredReceiver(const Expr &Call, const UserCode &Code) {
  const Expr &Whole = Code.outermost(Call);
  if (const ValueDecl *Variable = Code.initialised(Whole))
    return Variable->getType()->getContainedAutoType() ? QualType()
                                                       : Variable->getType();
  const auto *Store = dyn_cast_or_null<BinaryOperator>(Code.parent(Whole));
  if (Store && Store->isAssignmentOp())
    return Store->getLHS()->getType();
  return isa_and_nonnull<ReturnStmt>(Code.parent(Whole)) ? Whole.getType()
                                                         : QualType();
}

static std::optional<NarrowInit> examine(const CallExpr &Call,
                                         const AlgorithmCall &Algorithm,
                                         const UserCode &Code) {
  const StringRef Name = calleeName(Call);
  // An inclusive scan accumulates in what its operator returns.
  if (Name.contains("inclusive"))
    return std::nullopt;
  const Expr *Init = Call.getArg(*Algorithm.Init);
  const QualType Narrow = Init->getType();
  NarrowInit Found{&Call, Init};
  QualType Receiver = declaredReceiver(Call, Code);
  for (const AlgorithmCall::Iterator &It : Algorithm.Iterators) {
    const Expr *Argument = Call.getArg(It.Position);
    const QualType Element = elementType(Argument->getType());
    if (It.IsOutput)
      Receiver = Element;
    else if (!It.IsEnd && (Found.Wide.isNull() || Name != "inner_product" ||
                           narrows(Element, Found.Wide, Code.AST)))
      Found = {&Call, Init, Element, Argument};
  }

  SmallVector<unsigned, 2> Functors = Algorithm.Callables;
  if (Name == "inner_product")
    std::reverse(Functors.begin(), Functors.end());
  if (Name.ends_with("by_key") && !Functors.empty())
    Functors.erase(Functors.begin());
  for (const unsigned Position : Functors) {
    const QualType Result = resultOf(*Call.getArg(Position), Found.Wide);
    // Whole terms lose nothing when a floating operator combines them.
    if (Position == Functors.back() && isNumber(Result) &&
        isNumber(Found.Wide) && Result->isFloatingType() &&
        Found.Wide->isIntegerType())
      continue;
    if (Result.isNull() || Found.Wide.isNull() ||
        !Code.AST.hasSameUnqualifiedType(Result, Found.Wide))
      Found = {&Call, Init, Result, Call.getArg(Position)};
  }
  if (!narrows(Found.Wide, Narrow, Code.AST))
    return std::nullopt;
  // An author who asks for a narrow result has accepted its range, but not that
  // each term loses its fraction.
  const bool LosesFractions =
      Found.Wide->isFloatingType() && Narrow->isIntegerType();
  if (!LosesFractions && isNumber(Receiver) &&
      !narrows(Receiver, Narrow, Code.AST))
    return std::nullopt;
  return Found;
}

std::vector<NarrowInit> findNarrowInits(const UserCode &Code) {
  std::vector<NarrowInit> Found;
  for (const CallExpr *Call : all<CallExpr>(Code))
    if (const auto Algorithm = algorithmOf(*Call); Algorithm && Algorithm->Init)
      if (const auto One = examine(*Call, *Algorithm, Code))
        Found.push_back(*One);
  return Found;
}

} // namespace thrust_tidy
