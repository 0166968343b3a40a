#include "checks/RangeEndCheck.h"
#include "lib/analysis/defects/ShortRanges.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/fix/EditBuilder.h"
#include "lib/model/Names.h"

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

static Repair extend(const ShortRange &Found, Tracer &Trace,
                     EditContext &Context) {
  EditBuilder Edits(Context);
  // Whether the last element was meant to be left out, only the author knows.
  Edits.markUnsafe();
  const Expr &Last = asWritten(*Found.Last.E);
  if (Found.Last.In && callsOf(*Found.Last.In->Callee, Trace.Code).size() > 1)
    Edits.refuse("the function has other callers");
  if (!Found.HasRoom)
    Edits.refuse("another range is not known to have one more element");
  if (returnsEnd(*Found.Call, Context.code()))
    Edits.refuse("the result may be compared with the old end");
  if (const Expr *End = withoutLessOne(Last))
    Edits.replace(Last.getSourceRange(), Edits.text(*End));
  else
    Edits.insertAfter(Last.getSourceRange(), " + 1");
  return Edits.finish("end the range one past the last element");
}

void RangeEndCheck::examine(Tracer &Trace) {
  for (const ShortRange &Found : findShortRanges(Trace)) {
    const std::string Buffer = quoted(*Found.Buffer.E, Trace.AST);
    Warning W{Found.Last.E->getBeginLoc(),
              "range ends at the last element of " + Buffer + ", so " +
                  quotedCallee(*Found.Call) + " leaves that element out"};
    noteCalls(W, Found.Last.In);
    if (const ValueDecl *Declared = declarationOf(*Found.Buffer.E))
      W.Notes.push_back(
          {Declared->getLocation(), Buffer + " is declared here"});
    W.Fix = extend(Found, Trace, edits());
    add(std::move(W));
  }
}

} // namespace thrust_tidy
