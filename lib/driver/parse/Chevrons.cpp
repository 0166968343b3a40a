#include "lib/driver/parse/Chevrons.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include <algorithm>

using namespace llvm;
using namespace clang;

namespace thrust_tidy {

/// The start of \p Text if it is three of \p Chevron and white space.
static StringRef leadingChevrons(StringRef Text, char Chevron) {
  StringRef Rest = Text;
  for (int I = 0; I < 3; ++I)
    if (Rest = Rest.ltrim(); !Rest.consume_front({&Chevron, 1}))
      return {};
  return Text.drop_back(Rest.size());
}

/// Spares most files the lexer.
static bool mayLaunch(StringRef Source) {
  for (size_t At = Source.find('<'); At != StringRef::npos;
       At = Source.find('<', At + 1)) {
    const char Next = Source.data()[At + 1];
    if ((Next == '<' || isSpace(Next)) &&
        !leadingChevrons(Source.substr(At), '<').empty())
      return true;
  }
  return false;
}

/// The chevrons that end the launch configuration at the start of \p Tokens.
static StringRef closingChevrons(ArrayRef<Word> Tokens, const char *End) {
  int Depth = 0;
  for (const Word &Token : Tokens) {
    if (Token.Kind == tok::l_paren)
      ++Depth;
    if (Token.Kind == tok::r_paren)
      --Depth;
    if (Depth < 0 || Token.Kind == tok::semi)
      break;
    const StringRef Rest(Token.Text.begin(), End - Token.Text.begin());
    const StringRef Closing = leadingChevrons(Rest, '>');
    if (Depth == 0 && !Closing.empty() &&
        !Rest.substr(Closing.size()).ltrim().starts_with(">"))
      return Closing;
  }
  return {};
}

std::optional<std::string> joinChevrons(StringRef Source) {
  if (!mayLaunch(Source))
    return std::nullopt;
  std::string Joined = Source.str();
  const std::vector<Word> Tokens = lexWords(Source);
  for (size_t I = 1; I < Tokens.size(); ++I) {
    const StringRef Opening = leadingChevrons(
        Source.substr(Tokens[I].Text.data() - Source.data()), '<');
    if (Opening.empty() || Tokens[I - 1].Text == "operator")
      continue;
    for (const StringRef Run :
         {Opening,
          closingChevrons(ArrayRef(Tokens).drop_front(I), Source.end())}) {
      if (Run.empty())
        continue;
      char *Begin = Joined.data() + (Run.data() - Source.data());
      std::stable_partition(Begin, Begin + Run.size(),
                            [](char C) { return !isSpace(C); });
    }
  }
  return Joined == Source ? std::nullopt : std::optional(Joined);
}

} // namespace thrust_tidy
