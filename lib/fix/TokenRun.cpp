#include "lib/fix/TokenRun.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

TokenRun::TokenRun(UserFiles &Files, ArrayRef<Word> Words) {
  const ArrayRef<Word> Before = Files.wordsBefore(Words.front().Loc);
  File = {Before.begin(), Files.wordsFrom(Words.front().Loc).end()};
  Begin = Before.size();
  End = Begin + Words.size();
}

StringRef TokenRun::text() const {
  const char *First = File[Begin].Text.begin();
  return {First, size_t(File[End - 1].Text.end() - First)};
}

StringRef TokenRun::before(size_t N) const {
  return N <= Begin ? File[Begin - N].Text : "";
}

StringRef TokenRun::after(size_t N) const {
  return End + N <= File.size() ? File[End + N - 1].Text : "";
}

bool TokenRun::precedes(StringRef Words) const {
  size_t N = 0;
  return llvm::all_of(llvm::split(Words, ' '),
                      [&](StringRef Text) { return after(++N) == Text; });
}

TokenRun TokenRun::grown(size_t Left, size_t Right) const {
  TokenRun Result = *this;
  Result.Begin -= std::min(Left, Begin);
  Result.End = std::min(End + Right, File.size());
  return Result;
}

TokenRun TokenRun::next(size_t Count) const {
  TokenRun Result = grown(0, Count);
  Result.Begin = std::min(End, Result.End - 1);
  return Result;
}

TokenRun TokenRun::withBrackets() const {
  const std::optional<size_t> Close = closingBracket(File, End);
  return Close ? grown(0, *Close + 1 - End) : grown(0, File.size());
}

/// Whether an operator after the word \p Text would have a left operand.
static bool endsOperand(StringRef Text) {
  if (Text.empty() || Text == "return" || Text == "else" || Text == "do")
    return false;
  return Text == "]" || isAsciiIdentifierContinue(Text.back());
}

TokenRun TokenRun::withParentheses() const {
  if (before() != "(" || after() != ")" || endsOperand(before(2)))
    return *this;
  // A comparison is written with a space; a template's arguments are not.
  if (before(2).starts_with(">") &&
      File[Begin - 2].end() == File[Begin - 1].Loc)
    return *this;
  return grown(1, 1).withParentheses();
}

std::optional<TokenRun> TokenRun::enclosingBrackets() const {
  int Depth = 0;
  for (size_t I = Begin; I-- > 0;) {
    if ((Depth += nesting(File[I])) <= 0)
      continue;
    const std::optional<size_t> Close = closingBracket(File, I);
    if (!Close || *Close < End)
      break;
    return grown(Begin - I, *Close + 1 - End);
  }
  return std::nullopt;
}

TokenRun TokenRun::statement() const {
  const auto Separates = [](StringRef Text) {
    return Text.empty() || Text == ";" || Text == "{" || Text == "}";
  };
  TokenRun Result = *this;
  while (!Separates(Result.before()))
    --Result.Begin;
  while (!Separates(Result.after()))
    ++Result.End;
  return Result;
}

bool TokenRun::followsUnary(StringRef Operator) const {
  // After a parenthesis, as in `if (c) *p = 1`, it is taken to be unary.
  return before() == Operator && !endsOperand(before(2));
}

bool isAssignment(StringRef Text) {
  return llvm::is_contained({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
                             "^=", "<<=", ">>=", "++", "--"},
                            Text);
}

bool TokenRun::isAssigned() const {
  return isAssignment(after()) || before() == "++" || before() == "--";
}

std::optional<CallAround> callAround(UserFiles &Files,
                                     const TokenRun &Argument) {
  if ((Argument.before() != "(" && Argument.before() != ",") ||
      (Argument.after() != ")" && Argument.after() != ","))
    return std::nullopt;
  const std::optional<TokenRun> List = Argument.enclosingBrackets();
  if (!List || List->words().front().Kind != tok::l_paren)
    return std::nullopt;
  ArrayRef<Word> Name = Files.wordsBefore(List->location());
  for (int Depth = 0; !Name.empty(); Name = Name.drop_back()) {
    const StringRef Text = Name.back().Text;
    if (Depth == 0 && !Text.starts_with(">"))
      break;
    Depth += int(Text.count('>')) - int(Text.count('<'));
  }
  if (Name.empty() || Name.back().Kind != tok::raw_identifier)
    return std::nullopt;
  const auto Parts = splitAtCommas(List->words().drop_front().drop_back());
  const unsigned Index = llvm::count_if(Parts, [&](ArrayRef<Word> Part) {
    return Part.end() < Argument.words().end();
  });
  return CallAround{TokenRun(Files, Name.take_back()), Index,
                    unsigned(Parts.size())};
}

} // namespace thrust_tidy
