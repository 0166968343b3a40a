#include "lib/fix/size/LimitRepair.h"
#include "lib/fix/TypeNames.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

namespace {

/// What the callees of a call take one of its arguments for.
class ArgumentRoles {
public:
  /// \p Unit is the size of an element.
  ArgumentRoles(Values &Known, const Expr &Argument, int64_t Unit);

  /// It is the limit of an index into such elements.
  bool IsCount = false;
  /// Some code would be wrong with a count, or is not seen.
  bool IsBytes = false;

private:
  bool isArgument(ir::TermId Id) const;
  void read(solve::Context At);

  Values &Known;
  const Expr &Argument;
  const int64_t Unit;
};

} // namespace

ArgumentRoles::ArgumentRoles(Values &Known, const Expr &Argument, int64_t Unit)
    : Known(Known), Argument(Argument), Unit(Unit) {
  constexpr size_t MaxCallees = 64;
  std::vector<solve::Context> Queue;
  if (const solve::Context At = Known.contextOf(Argument))
    for (const solve::CallSite &Site : At.Inside->Calls)
      if (llvm::any_of(Site.Fact->Arguments, [&](const ir::Passed &Each) {
            return Known.exprAt(Each.Node) == &Argument;
          }))
        Queue.push_back(Known.Program.enter(At, Site));
  for (size_t Next = 0; Next < Queue.size() && !IsBytes; ++Next) {
    const solve::Context At = Queue[Next];
    read(At);
    for (const solve::CallSite &Site : At.Inside->Calls)
      Queue.push_back(Known.Program.enter(At, Site));
    IsBytes |= Queue.size() > MaxCallees || At.Inside->Code->IsPartial;
  }
}

bool ArgumentRoles::isArgument(ir::TermId Id) const {
  return llvm::any_of(waypointsOf(Id, Known.Terms), [&](ir::TermId Each) {
    return Known.Terms[Each].Is == ir::Term::Handed &&
           Known.exprAt(Known.Terms[Each].Node) == &Argument;
  });
}

void ArgumentRoles::read(solve::Context At) {
  const auto Term = [&](ir::Reg R) { return Known.Program.term(At, R); };
  const ir::Body &Code = *At.Inside->Code;
  ir::forEach<ir::SizedCall>(Code,
                             [&](unsigned /*Block*/, const ir::SizedCall &F) {
                               IsBytes |= isArgument(Term(F.Bytes));
                             });
  ir::forEach<ir::Compute>(Code, [&](unsigned /*Block*/, const ir::Compute &F) {
    const std::optional<int64_t> One = Known.Terms.value(Term(F.Right));
    IsBytes |= (F.Does == ir::Operator::Divide ||
                F.Does == ir::Operator::ShiftRight) &&
               One && isArgument(Term(F.Left)) &&
               evaluate(F.Does, Unit, *One) == 1;
  });
  ir::forEach<ir::Advance>(Code, [&](unsigned Block, const ir::Advance &F) {
    if (F.Stride == 0 || !At.Inside->Holding[Block])
      return;
    for (const solve::Bound &Test : Known.Program.bounds(At, Block))
      if (isArgument(Test.Large) &&
          Known.Terms.isEqual(Test.Small, Term(F.Index))) {
        IsCount |= F.Stride == Unit;
        IsBytes |= F.Stride == 1;
      }
  });
}

/// \p Typed is an expression that has to do with the \p Element type.
static Repair divideByElement(EditContext &Context, const Expr &Argument,
                              QualType Element, const Expr *Typed,
                              const ArgumentRoles &Roles) {
  EditBuilder Edits(Context);
  Edits.markUnsafe();
  if (Roles.IsBytes)
    Edits.refuse("the callee may need the bytes too");
  const Expr &Bytes = asWritten(Argument);
  const auto Measures = [&](const Expr *E) {
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&asWritten(*E));
    return Size && Context.AST.hasSameUnqualifiedType(Size->getTypeOfArgument(),
                                                      Element);
  };
  const auto *Product = dyn_cast<BinaryOperator>(&Bytes);
  if (Product && Product->getOpcode() == BO_Mul &&
      (Measures(Product->getLHS()) || Measures(Product->getRHS())))
    Edits.replace(Bytes.getSourceRange(),
                  Edits.text(Measures(Product->getRHS()) ? *Product->getLHS()
                                                         : *Product->getRHS()));
  else
    Edits.wrap(Bytes.getSourceRange(),
               Product || isa<ConditionalOperator>(Bytes) ? "(" : "",
               Twine(Product || isa<ConditionalOperator>(Bytes) ? ")" : "") +
                   " / sizeof(" + spellType(Element, Typed, Bytes, Edits) +
                   ")");
  return Edits.finish("divide it by the size of an element");
}

Repair repairLimit(EditContext &Context, const rules::WrongByteCount &Found) {
  Values &Known = Context.values();
  const Expr *Argument = Known.exprAt(Found.Entry);
  const QualType Element = Known.Whole.Types.find(Found.ElementKey);
  if (!Argument || Element.isNull())
    return {"divide it by the size of an element"};
  return divideByElement(
      Context, *Argument, Element, Known.exprAt(Found.Pointer),
      {Known, *Argument, lower::sizeOf(Element, Context.AST)});
}

std::optional<Repair> repairLimit(EditContext &Context,
                                  const rules::Overrun &Found) {
  Values &Known = Context.values();
  const Expr *Launch = Known.exprAt(Found.With.Launch);
  if (!Launch || Found.With.Culprit || Found.Bytes <= 1)
    return std::nullopt;
  const solve::Context At = Known.contextOf(*Launch);
  for (const Expr *Pointer : argumentsOf(*Launch)) {
    const QualType Element = Pointer->getType()->getPointeeType();
    const ir::Term Buffer =
        Known.Terms[wholeBufferOf(Known.value(At, *Pointer), Known.Terms)];
    if (Element.isNull() || Buffer.Node != Found.Buffer ||
        lower::sizeOf(Element, Context.AST) != Found.Bytes)
      continue;
    for (const Expr *Size : argumentsOf(*Launch))
      if (Known.Terms.isEqual(Known.value(At, *Size), Buffer.second()))
        if (const ArgumentRoles Roles(Known, *Size, Found.Bytes); Roles.IsCount)
          return divideByElement(Context, *Size, Element.getUnqualifiedType(),
                                 Pointer, Roles);
  }
  return std::nullopt;
}

} // namespace thrust_tidy
