#include "lib/model/Formula.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {
namespace {

/// Once it has failed, it returns anything.
class FormulaParser {
public:
  explicit FormulaParser(StringRef Text) : Rest(Text) {}

  std::optional<Formula> whole() {
    Formula Result = choice();
    return Failed || !Rest.trim().empty() ? std::nullopt
                                          : std::optional(std::move(Result));
  }

private:
  bool accept(StringRef Token) {
    Rest = Rest.ltrim();
    return !Failed && Rest.consume_front(Token);
  }
  void expect(StringRef Token) { Failed |= !accept(Token); }
  Formula choice();
  Formula binary(unsigned Level);
  Formula primary();
  Formula call(StringRef Name);

  StringRef Rest;
  bool Failed = false;
};

struct Infix {
  llvm::StringLiteral Token;
  unsigned Level;
  Formula::Kind Is;
};

struct Builtin {
  llvm::StringLiteral Name;
  /// A letter for each operand: a name, a number, or any expression.
  llvm::StringLiteral Takes;
  Formula::Kind Is;
};

} // namespace

static constexpr Infix Infixes[] = {
    {"|", 0, Formula::Or},       {"&", 1, Formula::And},
    {"==", 2, Formula::Equal},   {"+", 3, Formula::Add},
    {"-", 3, Formula::Subtract}, {"*", 4, Formula::Multiply},
    {"/", 4, Formula::Divide}};

static constexpr Builtin Builtins[] = {
    {"min", "ee", Formula::Min},  {"strided", "eee", Formula::Strided},
    {"size", "p", Formula::Size}, {"given", "p", Formula::Given},
    {"at", "pn", Formula::At},    {"kept", "n", Formula::Kept}};

Formula FormulaParser::choice() {
  Formula Test = binary(0);
  if (!accept("?"))
    return Test;
  Formula Then = choice();
  expect(":");
  return {Formula::Choice, {std::move(Test), std::move(Then), choice()}};
}

Formula FormulaParser::binary(unsigned Level) {
  Formula Left = primary();
  while (true) {
    const auto *Next = llvm::find_if(Infixes, [&](const Infix &Each) {
      return Each.Level >= Level && accept(Each.Token);
    });
    if (Next == std::end(Infixes))
      return Left;
    Formula Both{Next->Is};
    Both.Operands.push_back(std::move(Left));
    Both.Operands.push_back(binary(Next->Level + 1));
    Left = std::move(Both);
  }
}

Formula FormulaParser::primary() {
  if (accept("(")) {
    Formula Inner = choice();
    expect(")");
    return Inner;
  }
  const StringRef Word =
      Rest.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
  Rest = Rest.drop_front(Word.size());
  Formula Result;
  if (Word.empty() || llvm::isDigit(Word.front()))
    Failed |= Word.getAsInteger(10, Result.Value);
  else
    Result = accept("(") ? call(Word)
                         : Formula{Formula::Parameter, {}, 0, Word.str()};
  return Result;
}

Formula FormulaParser::call(StringRef Name) {
  const auto *Known = llvm::find_if(
      Builtins, [&](const Builtin &Each) { return Each.Name == Name; });
  Failed |= Known == std::end(Builtins);
  if (Failed)
    return {};
  Formula Result{Known->Is};
  for (const char Wanted : Known->Takes) {
    if (!Result.Operands.empty())
      expect(",");
    const Formula::Kind Is = Result.Operands.emplace_back(choice()).Is;
    Failed |= Wanted != 'e' &&
              Is != (Wanted == 'p' ? Formula::Parameter : Formula::Number);
  }
  expect(")");
  Failed |=
      Result.Is == Formula::Kept && Result.Operands[0].Value >= KeptCounts;
  return Result;
}

llvm::Expected<Formula> parseFormula(StringRef Text) {
  // This also bounds the depth.
  constexpr size_t Longest = 1000;
  if (Text.size() <= Longest)
    if (std::optional<Formula> Result = FormulaParser(Text).whole())
      return std::move(*Result);
  return llvm::createStringError("'" + Text.trim() + "' is not a count");
}

std::optional<int64_t> sizeNamedBy(const Expr &E, const ASTContext &AST) {
  const auto *Types = E.getType()->getAs<EnumType>();
  Expr::EvalResult Known;
  if (!Types || E.isValueDependent() || !E.EvaluateAsInt(Known, AST))
    return std::nullopt;
  // One of the names of each type has its number of bits.
  for (const EnumConstantDecl *Each : Types->getDecl()->enumerators()) {
    StringRef Digits = Each->getName().drop_until(llvm::isDigit);
    if (int64_t Bits = 0;
        llvm::APSInt::isSameValue(Each->getInitVal(), Known.Val.getInt()) &&
        !Digits.consumeInteger(10, Bits) && Bits % 8 == 0)
      return Bits / 8 * (Each->getName().contains("_C_") ? 2 : 1);
  }
  return std::nullopt;
}

} // namespace thrust_tidy
