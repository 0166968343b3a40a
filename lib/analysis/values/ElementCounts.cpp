#include "lib/analysis/values/ElementCounts.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace thrust_tidy {

void ElementCounts::add(const Expr *Count, Index &To) {
  if (Count && Count->getType()->isIntegralOrEnumerationType())
    for (const Frame *In : Trace.contexts(*Count))
      To.try_emplace(roleIdentity({Count, In}, Trace), Count);
}

/// Adds `rows * columns` for `sizeof(Element) * rows * columns`, in which that
/// product is no expression.
void ElementCounts::addFactors(const Expr &Product, QualType Element,
                               Index &To) {
  const auto IsUnit = [&](Value Factor) {
    const QualType T = measuredType(Factor, Trace);
    return !T.isNull() && Trace.AST.hasSameUnqualifiedType(T, Element);
  };
  if (llvm::count_if(factors({&Product}, Trace), IsUnit) != 1)
    return;
  for (const Frame *In : Trace.contexts(Product)) {
    SmallVector<Value> Rest = factors({&Product, In}, Trace);
    llvm::erase_if(Rest, IsUnit);
    if (Rest.size() > 1)
      To.try_emplace(roleIdentity(Rest, Trace), &Product);
  }
}

/// Adds each \c n of `i < n` or `i >= n`, where \p Subscript is \c i.
void ElementCounts::addLimits(const Expr &Subscript, Index &To) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Subscript));
  if (!Variable)
    return;
  for (const Expr *Use : Trace.Code.uses(*Variable)) {
    const auto *Test =
        dyn_cast_or_null<BinaryOperator>(consumer(*Use, Trace.Code));
    if (!Test || (Test->getOpcode() != BO_LT && Test->getOpcode() != BO_GE) ||
        &asWritten(*Test->getLHS()) != Use)
      continue;
    // One counter may serve several loops.
    const auto *Loop = dyn_cast_or_null<ForStmt>(consumer(*Test, Trace.Code));
    if (!Loop || encloses(Loop, Subscript, Trace.Code))
      add(Test->getRHS(), To);
  }
}

ElementCounts::Index ElementCounts::collect(QualType Element) {
  const auto Is = [&](QualType T) {
    return !T.isNull() && Trace.AST.hasSameUnqualifiedType(T, Element);
  };
  const auto Holds = [&](QualType T) {
    const std::optional<Container> Held = containerOf(T);
    return Held && Is(Held->Element);
  };
  Index Counts;
  for (const DeclaratorDecl *D : Trace.Code.variables())
    if (D->getTypeSourceInfo() && !D->isTemplated())
      if (const auto Array = D->getTypeSourceInfo()
                                 ->getTypeLoc()
                                 .getAsAdjusted<ArrayTypeLoc>();
          Array && Is(Array.getElementLoc().getType()))
        add(Array.getSizeExpr(), Counts);
  SmallVector<const Expr *> Subscripts;
  for (const Expr *E : all<Expr>(Trace.Code)) {
    if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
      if (Is(New->getAllocatedType()))
        add(New->getArraySize().value_or(nullptr), Counts);
    } else if (const auto *Made = dyn_cast<CXXConstructExpr>(E)) {
      if (Made->getNumArgs() > 0 && Holds(E->getType()) &&
          isLibrary(*Made->getConstructor()))
        add(Made->getArg(0), Counts);
    } else if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E)) {
      const StringRef Name = calleeName(*Call);
      if ((Name == "size" || Name == "resize") && Holds(Call->getObjectType()))
        add(Call->getNumArgs() > 0 ? Call->getArg(0) : Call, Counts);
    } else if (const auto *Product = dyn_cast<BinaryOperator>(E)) {
      if (Product->getOpcode() != BO_Mul)
        continue;
      if (Is(measuredType({Product->getLHS()}, Trace)))
        add(Product->getRHS(), Counts);
      else if (Is(measuredType({Product->getRHS()}, Trace)))
        add(Product->getLHS(), Counts);
      else if (!isDeviceCode(*Product, Trace.Code))
        addFactors(*Product, Element, Counts);
    } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
      if (Is(Subscript->getType()))
        Subscripts.push_back(Subscript->getIdx());
    }
  }
  for (const Expr *Subscript : Subscripts)
    addLimits(*Subscript, Counts);
  return Counts;
}

const Expr *ElementCounts::evidence(Value Count, QualType Element) {
  const std::string Key = roleIdentity(Count, Trace);
  // Two bare numbers may agree by chance.
  if (StringRef(Key).find_first_of("@#") == StringRef::npos)
    return nullptr;
  const Type *Canonical = Element.getCanonicalType().getTypePtr();
  if (!ByElement.count(Canonical))
    ByElement.emplace(Canonical, collect(Element));
  return ByElement[Canonical].lookup(Key);
}

} // namespace thrust_tidy
