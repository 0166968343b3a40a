#include "checks/RangeEndCheck.h"
#include "lib/fix/EditBuilder.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// The \c a of `a - 1`; else null.
static const Expr *withoutLessOne(const Expr &E) {
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
  const bool Overloaded = Operator && Operator->getOperator() == OO_Minus &&
                          Operator->getNumArgs() == 2;
  if (!Overloaded && !(Binary && Binary->getOpcode() == BO_Sub))
    return nullptr;
  const auto *One = dyn_cast<IntegerLiteral>(
      &asWritten(Binary ? *Binary->getRHS() : *Operator->getArg(1)));
  if (!One || One->getValue() != 1)
    return nullptr;
  return Binary ? Binary->getLHS() : Operator->getArg(0);
}

/// Whether \p Call returns a place in its range that may be the end, as for
/// "not found", and the code goes on to use it.
static bool returnsEnd(const Expr &Call, const UserCode &Code) {
  const QualType Result = StringRef(plainName(Call.getType())).ends_with("pair")
                              ? typeArgument(Call.getType(), 0)
                              : Call.getType();
  const auto HasThatType = [&](const Expr *Argument) {
    return Argument->getType()->getCanonicalTypeUnqualified() ==
           Result->getCanonicalTypeUnqualified();
  };
  return !Result.isNull() && !calleeName(Call).ends_with("_element") &&
         llvm::count_if(argumentsOf(Call), HasThatType) > 1 &&
         isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(consumer(Call, Code));
}

static Repair extend(const rules::ShortRange &Found, const Expr &Written,
                     EditContext &Context) {
  EditBuilder Edits(Context);
  // Whether the last element was meant to be left out, only the author knows.
  Edits.markUnsafe();
  const Expr &Last = asWritten(Written);
  if (Found.HasOtherCallers)
    Edits.refuse("the function has other callers");
  if (!Found.HasRoom)
    Edits.refuse("another range is not known to have one more element");
  if (const Expr *Call = Context.values().exprAt(Found.Call);
      !Call || returnsEnd(*Call, Context.code()))
    Edits.refuse("the result may be compared with the old end");
  if (const Expr *End = withoutLessOne(Last))
    Edits.replace(Last.getSourceRange(), Edits.text(*End));
  else
    Edits.insertAfter(Last.getSourceRange(), " + 1");
  return Edits.finish("end the range one past the last element");
}

void RangeEndCheck::inspect(const Analysis &Flow) {
  for (const rules::ShortRange &Found : Flow.reports<rules::ShortRange>()) {
    const Place Last = Flow.placeOf(Found.Last),
                Holder = Flow.placeOf(Found.Buffer);
    if (!Last.as<Expr>())
      continue;
    const std::string Buffer = quoted(Holder, edits().AST);
    Warning W{Last.Loc, "range ends at the last element of " + Buffer +
                            ", so " + quotedCallee(Flow.placeOf(Found.Call)) +
                            " leaves that element out"};
    noteCalls(W, Found.Calls, Flow);
    if (const ValueDecl *Declared =
            Holder.as<Expr>() ? declarationOf(*Holder.as<Expr>()) : nullptr)
      W.Notes.push_back(
          {Declared->getLocation(), Buffer + " is declared here"});
    W.Fix = extend(Found, *Last.as<Expr>(), edits());
    add(std::move(W));
  }
}

} // namespace thrust_tidy
