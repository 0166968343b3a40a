#include "lib/source/Lexing.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace thrust_tidy {

/// Reads at most \p Most words of \p Text, which is at \p Start.
static std::vector<Word> lex(StringRef Text, SourceLocation Start,
                             const LangOptions &Language, unsigned Begin,
                             unsigned End, size_t Most = ~size_t{0}) {
  Lexer Raw(Start, Language, Text.begin(), Text.begin() + Begin, Text.end());
  std::vector<Word> Words;
  bool InDirective = false;
  for (Token T; Words.size() < Most;) {
    Raw.LexFromRawLexer(T);
    const unsigned Offset = Raw.getCurrentBufferOffset() - T.getLength();
    if (T.is(tok::eof) || Offset >= End)
      break;
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    Words.push_back({Start.isValid() ? T.getLocation() : Start,
                     Text.substr(Offset, T.getLength()), T.getKind(),
                     T.isAtStartOfLine(), InDirective});
  }
  return Words;
}

std::vector<Word> lexWords(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  return lex(Text, {}, Language, 0, ~0U);
}

std::vector<Word> lexWords(FileID File, const ASTContext &AST, unsigned Begin,
                           unsigned End) {
  const SourceManager &SM = AST.getSourceManager();
  return lex(SM.getBufferData(File), SM.getLocForStartOfFile(File),
             AST.getLangOpts(), Begin, End);
}

StringRef openingDirectives(StringRef Text) {
  LangOptions Language;
  Language.LineComment = true;
  return Text.take_front(Lexer::ComputePreamble(Text, Language).Size);
}

std::optional<Word> wordAfter(SourceLocation Loc, const ASTContext &AST) {
  if (Loc.isInvalid())
    return std::nullopt;
  const SourceManager &SM = AST.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  const std::vector<Word> Two =
      lex(SM.getBufferData(File), SM.getLocForStartOfFile(File),
          AST.getLangOpts(), Offset, ~0U, 2);
  return Two.size() == 2 ? std::optional(Two[1]) : std::nullopt;
}

unsigned lengthOfWord(SourceLocation Loc, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  return Lexer::MeasureTokenLength(SM.getSpellingLoc(Loc), SM,
                                   AST.getLangOpts());
}

CharSourceRange charactersOf(SourceRange Range, const ASTContext &AST) {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                  AST.getSourceManager(), AST.getLangOpts());
}

CharSourceRange expandedCharactersOf(SourceRange Range, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  return Lexer::getAsCharRange(SM.getExpansionRange(Range), SM,
                               AST.getLangOpts());
}

StringRef textOf(CharSourceRange Range, const ASTContext &AST) {
  return Lexer::getSourceText(Range, AST.getSourceManager(), AST.getLangOpts());
}

int nesting(const Word &W) {
  if (W.Kind == tok::l_paren || W.Kind == tok::l_square ||
      W.Kind == tok::l_brace)
    return 1;
  return W.Kind == tok::r_paren || W.Kind == tok::r_square ||
                 W.Kind == tok::r_brace
             ? -1
             : 0;
}

std::optional<size_t> closingBracket(ArrayRef<Word> Words, size_t Open) {
  int Depth = 0;
  for (size_t I = Open; I < Words.size(); ++I)
    if ((Depth += nesting(Words[I])) == 0)
      return I;
  return std::nullopt;
}

std::vector<ArrayRef<Word>> splitAtCommas(ArrayRef<Word> Words) {
  std::vector<ArrayRef<Word>> Parts;
  int Depth = 0;
  const Word *Start = Words.begin();
  for (const Word &W : Words) {
    Depth += nesting(W);
    if (Depth == 0 && W.Kind == tok::comma) {
      Parts.emplace_back(Start, &W);
      Start = &W + 1;
    }
  }
  if (!Words.empty())
    Parts.emplace_back(Start, Words.end());
  return Parts;
}

CharSourceRange rangeOf(ArrayRef<Word> Words) {
  return CharSourceRange::getCharRange(Words.front().Loc, Words.back().end());
}

} // namespace thrust_tidy
