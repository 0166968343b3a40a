#include "lib/driver/parse/Tokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace thrust_tidy {

std::vector<RawToken> rawTokens(StringRef Source) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.LineComment = Options.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Options, Source.begin(), Source.begin(),
            Source.end());
  std::vector<RawToken> Tokens;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next))
    Tokens.push_back(
        {Next.getKind(),
         {Raw.getBufferLocation() - Next.getLength(), Next.getLength()}});
  return Tokens;
}

} // namespace thrust_tidy
