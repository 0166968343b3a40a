#include "lib/report/Span.h"
#include "lib/report/Escape.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace thrust_tidy {

/// The index of the '>' that ends the template arguments or the launch
/// configuration at \p Open, if a call or a member follows them.
static std::optional<size_t> closingAngle(ArrayRef<Word> Words, size_t Open) {
  ptrdiff_t Depth = 0;
  for (size_t I = Open; I + 1 < Words.size(); ++I) {
    const Word &Next = Words[I];
    if (nesting(Next) > 0)
      I = closingBracket(Words, I).value_or(Words.size());
    else if (nesting(Next) < 0 || Next.is(tok::semi, tok::ampamp))
      break;
    else if (Next.is(tok::less, tok::lessless))
      Depth += Next.Text.size();
    else if (Next.is(tok::greater, tok::greatergreater) &&
             (Depth -= Next.Text.size()) <= 0)
      return Words[I + 1].is(tok::l_paren, tok::coloncolon, tok::lessless)
                 ? std::optional(I)
                 : std::nullopt;
  }
  return std::nullopt;
}

/// The index of the last word of the operand that begins at \p First.
static size_t endOfOperand(ArrayRef<Word> Words, size_t First) {
  const size_t Last = Words.size() - 1;
  size_t End = First;
  while (End < Last && Words[End].is(tok::amp, tok::star, tok::coloncolon) &&
         Words[End].Text.end() == Words[End + 1].Text.begin())
    ++End;
  if (nesting(Words[End]) > 0)
    End = closingBracket(Words, End).value_or(Last);
  else if (!Words[End].is(tok::raw_identifier))
    return End;
  if (Words[End].Text == "return" && End < Last &&
      !Words[End + 1].is(tok::semi))
    return endOfOperand(Words, End + 1);
  while (End < Last) {
    const Word &Next = Words[End + 1];
    if (Next.is(tok::l_paren, tok::l_square))
      End = closingBracket(Words, End + 1).value_or(Last);
    else if (Next.is(tok::period, tok::arrow, tok::coloncolon))
      End = std::min(End + 2, Last);
    else if (const auto Close = Next.is(tok::less, tok::lessless)
                                    ? closingAngle(Words, End + 1)
                                    : std::nullopt)
      End = *Close;
    else
      break;
  }
  return End;
}

MarkedLine markedLineOf(const Message &Said) {
  const StringRef Line = Said.Excerpt;
  const size_t At = std::min<size_t>(Said.Column - 1, Line.size());
  size_t Begin = At, End = At;
  // The line may begin in a comment, so only the rest of it is read.
  const std::string Rest = Line.substr(At).str();
  if (const std::vector<Word> Words = lexWords(Rest); !Words.empty())
    End += Words[endOfOperand(Words, 0)].Text.end() - Rest.data();
  SmallVector<StringRef> Pieces;
  StringRef(Said.Text).split(Pieces, '\'');
  for (size_t I = 1; I + 1 < Pieces.size(); I += 2) {
    const StringRef Quoted = Pieces[I];
    const size_t Start =
        Line.find(Quoted, At + 1 - std::min(At + 1, Quoted.size()));
    if (!Quoted.empty() && Start <= At) {
      Begin = std::min(Begin, Start);
      End = std::max(End, Start + Quoted.size());
    }
  }
  // The parts are shown side by side, so they are made safe as one text.
  const std::string Whole = printable(Line);
  Begin = printable(Line.take_front(Begin)).size();
  End = printable(Line.take_front(End)).size();
  const StringRef Safe = Whole;
  return {Safe.take_front(Begin).str(), Safe.slice(Begin, End).str(),
          Safe.substr(End).str()};
}

} // namespace thrust_tidy
