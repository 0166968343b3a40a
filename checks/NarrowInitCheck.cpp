#include "checks/NarrowInitCheck.h"
#include "lib/analysis/patterns/NarrowInits.h"
#include "lib/fix/TypeNames.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

/// Refuses if code that \p Result reaches, as it is or after arithmetic, would
/// mean something else for another type.
static void requireAnyType(const Expr &Result, EditBuilder &Edits) {
  const UserCode &Code = Edits.context().code();
  const Expr &Whole = Code.outermost(Result);
  const Stmt *User = Code.parent(Whole);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const ValueDecl *Holder = Code.initialised(Whole);
  const FunctionDecl *Callee = User ? calleeOf(*User) : nullptr;
  if (isa_and_nonnull<CallExpr>(User) && Callee &&
      (Callee->isVariadic() || Callee->getPrimaryTemplate()))
    Edits.refuse("the call that takes the result depends on its type");
  else if (isa_and_nonnull<InitListExpr>(User))
    Edits.refuse("the result would be narrowed in a braced list");
  else if (Holder && Holder->getType()->getContainedAutoType())
    for (const Expr *Use : Code.uses(*Holder))
      requireAnyType(*Use, Edits);
  else if (((Binary && !Binary->isAssignmentOp() &&
             !Binary->isComparisonOp()) ||
            isa_and_nonnull<UnaryOperator, ConditionalOperator>(User)) &&
           !cast<Expr>(User)->getType()->isRealFloatingType())
    requireAnyType(*cast<Expr>(User), Edits);
}

static Repair widen(const NarrowInit &Found, EditContext &Context) {
  const UserCode &Code = Context.code();
  EditBuilder Edits(Context);
  const Expr &Init = asWritten(*Found.Init);
  const bool Shared = isInInstantiation(*Found.Call, Code);
  const std::string Type =
      spellType(Found.Wide, Found.Terms, *Found.Call, Edits);
  const bool IsLiteral = isa<IntegerLiteral, FloatingLiteral>(Init);
  const std::string Text = Edits.text(Init);
  if (!Shared && llvm::all_of(Text, llvm::isDigit) &&
      (Type == "float" || Type == "double") &&
      (Text == "0" || !StringRef(Text).starts_with("0")))
    Edits.insertAfter(Init.getSourceRange(), Type == "float" ? ".0f" : ".0");
  else
    Edits.wrap(Init.getSourceRange(), "static_cast<" + Type + ">(", ")");

  const auto *Callee =
      dyn_cast<DeclRefExpr>(&asWritten(*Found.Call->getCallee()));
  if (Callee && Callee->hasExplicitTemplateArgs())
    Edits.refuse("the call names its template arguments");
  // The type of a reduction's result changes with that of its initial value.
  const Expr &Result = Code.outermost(*Found.Call);
  const bool IsReduction = Found.Call->getType()->isArithmeticType();
  if (IsReduction)
    requireAnyType(*Found.Call, Edits);
  if (Shared || !IsLiteral ||
      (IsReduction &&
       !Context.AST.hasSameUnqualifiedType(Result.getType(), Found.Wide)))
    Edits.markUnsafe();
  return Edits.finish("give the initial value the type '" + Type + "'");
}

void NarrowInitCheck::inspect(const Analysis & /*Flow*/) {
  const ASTContext &AST = edits().AST;
  for (const NarrowInit &Found : findNarrowInits(edits().code()))
    add({Found.Init->getBeginLoc(),
         "initial value " + quoted(*Found.Init, AST) + " makes " +
             quotedCallee(*Found.Call) + " accumulate " +
             quoted(Found.Wide, AST) + " values as " +
             quoted(Found.Init->getType(), AST),
         {{Found.Terms->getBeginLoc(),
           "the " + quoted(Found.Wide, AST) + " values come from here"}},
         widen(Found, edits())});
}

} // namespace thrust_tidy
