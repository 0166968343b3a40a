#include "checks/DeviceReferenceCheck.h"
#include "lib/analysis/patterns/ProxyMisuses.h"
#include "lib/fix/ElementUpdate.h"
#include "lib/fix/TypeNames.h"
#include "lib/source/Lexing.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

using ProxyFault = ProxyMisuse::Kind;

/// Whether the member access \p Use, which does not compile, is only read.
static bool isOnlyRead(const Expr &Use, const UserCode &Code) {
  const Stmt *User = consumer(Use, Code);
  const Expr *Whole = &Code.outermost(Use);
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return !Binary->isAssignmentOp() || Binary->getRHS() == Whole;
  if (const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(User))
    return Operator->getOperator() == OO_LessLess &&
           Operator->getArg(0) != Whole;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(User)) {
    const auto *Set = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
    const NamedDecl *Callee = declarationOf(*Call->getCallee());
    return (Set && Set->getName().getAsString() == "printf") ||
           (Callee && Callee->getNameAsString() == "printf");
  }
  const ValueDecl *Variable = Code.initialised(*Whole);
  return Variable && Variable->getType()->isArithmeticType();
}

static Repair repair(const ProxyMisuse &Found, EditContext &Context) {
  if (Found.Is == ProxyFault::Variadic ||
      (Found.Is == ProxyFault::Member && Found.Use &&
       isOnlyRead(*Found.Use, Context.code()))) {
    EditBuilder Edits(Context);
    const std::string Type =
        spellType(Found.Element, Found.Proxy, *Found.Proxy, Edits);
    if (Found.Is == ProxyFault::Variadic && !Found.Element->isScalarType())
      Edits.refuse("the element is not a number or a pointer");
    Edits.wrap(Found.Range, "static_cast<" + Type + ">(", ")");
    return Edits.finish("read the element by converting the proxy to '" + Type +
                        "'");
  }
  if (Found.Is == ProxyFault::BindsReference)
    return {"hold the proxy by value, as with 'auto', and assign to that"};
  EditBuilder Edits(Context);
  if (Found.Element->isDependentType()) {
    Edits.refuse("the code is in a template");
  } else if (Found.Is != ProxyFault::WritesCopy) {
    const Stmt &Use = Found.Proxy ? *Found.Proxy : *Found.Body;
    updateThroughCopy(Found.Copy ? Found.Copy->getSourceRange() : Found.Range,
                      Found.Range, spellType(Found.Element, &Use, Use, Edits),
                      Edits);
  }
  return Edits.finish("copy the element into a variable, and store that back "
                      "after changing it");
}

static std::string describe(const ProxyMisuse &Found, const ASTContext &AST) {
  const bool InLoopHead = Found.Variable && Found.Variable->isCXXForRangeDecl();
  const std::string Proxy = InLoopHead ? "the loop's element"
                            : Found.Proxy
                                ? quoted(*Found.Proxy, AST)
                                : "'" + textOf(Found.Range, AST).str() + "'";
  const std::string IsProxy =
      Proxy +
      " is a 'thrust::device_reference' and not the element itself, so ";
  switch (Found.Is) {
  case ProxyFault::WritesTemporary:
    return "write goes to a temporary copy of " + Proxy +
           ", not to the element on the device";
  case ProxyFault::WritesCopy:
    return "write goes to " + quoted(Found.Variable) + ", a copy of " + Proxy +
           " that is never stored back";
  case ProxyFault::Member:
    return IsProxy + "it lacks the element's members";
  case ProxyFault::Subscript:
    return IsProxy + "it cannot be subscripted";
  case ProxyFault::BindsReference:
    return IsProxy + "the reference " + quoted(Found.Variable) +
           " cannot bind to it";
  case ProxyFault::Variadic:
    return IsProxy + quotedCallee(*Found.Use) +
           " receives an address instead of the value";
  }
  llvm_unreachable("every kind has its words");
}

/// The code that the compiler rejects along with the proxy.
static SourceRange brokenBy(const ProxyMisuse &Found, EditContext &Context) {
  if (Found.Proxy) {
    const Stmt *S = Found.Proxy;
    while (isa_and_nonnull<Expr, DeclStmt>(Context.code().parent(*S)))
      S = Context.code().parent(*S);
    return S->getSourceRange();
  }
  const ArrayRef<Word> Rest = Context.Files.wordsFrom(Found.Range.getBegin());
  return {Found.Range.getBegin(),
          Rest.take_until([](const Word &W) { return W.Kind == tok::semi; })
              .back()
              .Loc};
}

void DeviceReferenceCheck::inspect(const Analysis & /*Flow*/) {
  for (const ProxyMisuse &Found : findProxyMisuses(edits().code())) {
    Warning W{Found.Range.getBegin(), describe(Found, edits().AST)};
    if (Found.Is == ProxyFault::WritesCopy) {
      W.Notes.push_back(
          {Found.Variable->getLocation(), "the element is copied here"});
      W.Loc = Found.Use->getBeginLoc();
    }
    W.Fix = repair(Found, edits());
    W.Explains = {brokenBy(Found, edits())};
    add(std::move(W));
  }
}

} // namespace thrust_tidy
