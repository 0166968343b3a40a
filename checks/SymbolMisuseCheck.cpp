#include "checks/SymbolMisuseCheck.h"
#include "lib/analysis/patterns/SymbolMisuses.h"
#include "lib/fix/EditBuilder.h"
#include "lib/model/Symbols.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

using SymbolFault = SymbolMisuse::Kind;

/// Whether \p Argument is the variable itself, or its address, under any casts.
static bool isWholeVariable(const Expr &Argument, const VarDecl &Variable) {
  const Expr *Inner = Argument.IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Inner);
  if (Address && Address->getOpcode() == UO_AddrOf)
    Inner = Address->getSubExpr();
  else if (!Inner->getType()->isArrayType())
    return false;
  return declaresSameEntity(declarationOf(*Inner), &Variable);
}

static void passVariable(const Expr &Argument, EditBuilder &Edits) {
  const Expr *Inner = Argument.IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Inner);
  if (Address || Inner != &asWritten(Argument))
    Edits.replace(Argument.getSourceRange(),
                  Edits.text(Address ? *Address->getSubExpr() : *Inner));
}

/// Turns a cudaMemcpy of a whole variable into a copy to or from the symbol.
static Repair copyAsSymbol(const SymbolMisuse &Found, EditContext &Context) {
  const auto *Call = Found.Use.as<CallExpr>();
  const StringRef Name = Call ? calleeName(*Call) : "";
  if (Call && (Name == "cudaMemcpy" || Name == "cudaMemcpyAsync") &&
      Call->getNumArgs() >= 4)
    for (const unsigned End : {0, 1}) {
      // cudaMemcpyHostToDevice is 1 and cudaMemcpyDeviceToHost is 2.
      if (!isWholeVariable(*Call->getArg(End), *Found.Variable) ||
          Context.values().evaluate(*Call->getArg(3)) != End + 1)
        continue;
      const std::string Copy = std::string(End == 0 ? "cudaMemcpyToSymbol"
                                                    : "cudaMemcpyFromSymbol") +
                               (Name.ends_with("Async") ? "Async" : "");
      EditBuilder Edits(Context);
      Edits.replace(Call->getCallee()->getSourceRange(), Copy);
      passVariable(*Call->getArg(End), Edits);
      Edits.insertAfter(Call->getArg(2)->getSourceRange(), ", 0");
      return Edits.finish("copy with '" + Copy + "'");
    }
  return {"get its address on the device from 'cudaGetSymbolAddress'"};
}

static Repair nameVariable(const SymbolMisuse &Found, EditContext &Context) {
  EditBuilder Edits(Context);
  const Expr &Argument = asWritten(*Found.At);
  if (Found.Variable && isWholeVariable(Argument, *Found.Variable))
    passVariable(Argument, Edits);
  else if (Found.Variable && isa<StringLiteral>(Argument) &&
           Context.SM.isBeforeInTranslationUnit(Found.Variable->getLocation(),
                                                Argument.getBeginLoc()) &&
           llvm::count_if(
               Context.code().variables(), [&](const DeclaratorDecl *D) {
                 return D->getDeclName() == Found.Variable->getDeclName();
               }) == 1)
    Edits.replace(Argument.getSourceRange(),
                  Found.Variable->getQualifiedNameAsString());
  return Edits.finish("pass the variable itself");
}

static Warning word(const SymbolMisuse &Found, EditContext &Context) {
  const StringRef Space = Found.Variable ? symbolSpace(*Found.Variable) : "";
  const std::string Variable =
      Space.empty()
          ? ""
          : "the '" + Space.str() + "' variable " + quoted(Found.Variable);
  const std::string Callee = quotedCallee(Found.Use);
  const auto Make = [&](std::string Text, Repair Fix) {
    return Warning{
        Found.At->getBeginLoc(), std::move(Text), {}, std::move(Fix)};
  };
  switch (Found.Is) {
  case SymbolFault::Read:
    return Make("host code reads " + Variable +
                    ", and does not get the device's value",
                {"copy it with 'cudaMemcpyFromSymbol'"});
  case SymbolFault::Written:
    return Make("host code writes " + Variable +
                    ", which does not change it on the device",
                {"set it with 'cudaMemcpyToSymbol'"});
  case SymbolFault::AddressPassed:
    return Make(Callee + " is given the host's address of " + Variable +
                    ", which is not where the device keeps it",
                copyAsSymbol(Found, Context));
  case SymbolFault::PointerAsSymbol:
    return Make(Callee + " is given a pointer to " + Variable +
                    " instead of the variable",
                nameVariable(Found, Context));
  case SymbolFault::PartAsSymbol:
    return Make(
        Callee + " is given a part of " + Variable + " instead of the variable",
        {"pass the variable itself, and the part's position as the offset"});
  case SymbolFault::NameAsSymbol:
    return Make(Callee + " is given a string instead of a variable",
                nameVariable(Found, Context));
  case SymbolFault::NoSymbol:
    return Make(Callee +
                    " takes a '__device__' or '__constant__' variable, which " +
                    quoted(*Found.At, Context.AST) + " is not",
                {"use 'cudaMemcpy' for memory that a pointer points to"});
  case SymbolFault::Overrun:
    return Make(Callee + " copies more bytes than " + Variable +
                    " has: the symbol is the pointer, not what it points to",
                {"copy the data with 'cudaMemcpy', and only the pointer with "
                 "this call"});
  }
  llvm_unreachable("every kind has its words");
}

void SymbolMisuseCheck::inspect(const Analysis &Flow) {
  for (const SymbolMisuse &Found : findSymbolMisuses(Flow)) {
    Warning W = word(Found, edits());
    if (!encloses(Found.Use.S, *Found.At, edits().code()))
      W.Notes.push_back({Found.Use.Loc, "used here", NoteRole::Use});
    noteCalls(W, Found.Calls, Flow);
    if (Found.Variable)
      W.Notes.push_back({Found.Variable->getLocation(),
                         quoted(Found.Variable) + " is declared here"});
    add(std::move(W));
  }
}

} // namespace thrust_tidy
