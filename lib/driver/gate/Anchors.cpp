#include "lib/driver/gate/Anchors.h"
#include "lib/report/Text.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace thrust_tidy {

/// \p Text without what differs between systems and layouts.
static std::string unspliced(StringRef Text) {
  std::string Result;
  for (const char Byte : Text)
    if (Byte == '\n' && StringRef(Result).ends_with("\\"))
      Result.pop_back();
    else if (Byte != '\r')
      Result += Byte;
  return Result;
}

static std::string spell(ArrayRef<Word> Tokens) {
  constexpr size_t Longest = 200;
  std::string Code;
  for (const Word &Token : Tokens) {
    std::string Text = unspliced(Token.Text);
    if (Code.empty() || Text.empty()) {
      Code += Text;
    } else if (Code.back() == '"' && Text.front() == '"') {
      // A formatter may break a long literal in two.
      Code.pop_back();
      Code += Text.substr(1);
    } else {
      if (Code.back() == ',' ||
          (clang::isAsciiIdentifierContinue(Code.back()) &&
           clang::isAsciiIdentifierContinue(Text.front())))
        Code += ' ';
      Code += Text;
    }
  }
  if (Code.size() > Longest)
    Code = Code.substr(0, Longest) + "..." + fingerprintOf(Code);
  return printable(Code);
}

/// The name in \p Head if it looks like a function's declaration.
static StringRef functionIn(ArrayRef<Word> Head) {
  for (size_t I = 1; I < Head.size(); ++I)
    if (Head[I].Kind == tok::l_paren &&
        Head[I - 1].Kind == tok::raw_identifier &&
        !Head[I - 1].Text.starts_with("__"))
      return Head[I - 1].Text;
  return "";
}

Anchors::Anchors(std::string Text)
    : Source(std::move(Text)), Tokens(lexWords(Source)) {
  divide();
}

size_t Anchors::endOfDirective(size_t Begin) const {
  size_t End = Begin + 1;
  for (; End < Tokens.size(); ++End) {
    const char *Gap = Tokens[End - 1].Text.end();
    if (unspliced({Gap, static_cast<size_t>(Tokens[End].Text.data() - Gap)})
            .find('\n') != std::string::npos)
      break;
  }
  return End;
}

/// A statement also ends after a condition, so that adding braces changes none.
void Anchors::divide() {
  // For each open brace, its function; for each parenthesis, if a condition's.
  std::vector<StringRef> Functions{""};
  std::vector<bool> Conditions;
  const auto StartAt = [&](size_t Begin) {
    Statements.push_back({Begin, Functions.back()});
  };
  StartAt(0);
  for (size_t I = 0; I < Tokens.size(); ++I) {
    switch (Tokens[I].Kind) {
    case tok::hash:
      StartAt(I);
      I = endOfDirective(I) - 1;
      break;
    case tok::l_brace:
      Functions.push_back(
          !Functions.back().empty()
              ? Functions.back()
              : functionIn(ArrayRef(Tokens).take_front(I).drop_front(
                    Statements.back().Begin)));
      break;
    case tok::r_brace:
      if (Functions.size() > 1)
        Functions.pop_back();
      break;
    case tok::l_paren:
      Conditions.push_back(
          I != 0 && is_contained<StringRef>({"if", "constexpr", "for", "while"},
                                            Tokens[I - 1].Text));
      continue;
    case tok::r_paren: {
      const bool EndsCondition = !Conditions.empty() && Conditions.back();
      if (!Conditions.empty())
        Conditions.pop_back();
      if (!EndsCondition)
        continue;
      break;
    }
    case tok::colon:
      if (!is_contained<StringRef>(
              {"case", "default", "public", "protected", "private"},
              Tokens[Statements.back().Begin].Text))
        continue;
      break;
    default:
      if (!is_contained<StringRef>({";", "else", "do"}, Tokens[I].Text))
        continue;
    }
    StartAt(I + 1);
  }
  StartAt(Tokens.size());
}

/// A kernel's head up to its parameters, and the one at \p Index, so that the
/// repair of one parameter does not make the others new. Else empty.
static std::string kernelParameter(ArrayRef<Word> Head, size_t Index) {
  const StringRef Name = functionIn(Head);
  const size_t Open = find_if(Head,
                              [&](const Word &Token) {
                                return Token.Text.data() == Name.data();
                              }) -
                      Head.begin() + 1;
  if (Index <= Open || Index >= Head.size() ||
      none_of(Head.take_front(Open),
              [](const Word &Token) { return Token.Text == "__global__"; }))
    return "";
  const bool IsNamed = Head[Index].Kind == tok::raw_identifier;
  return printable("__global__ " + Name.str() + "(" +
                   (IsNamed ? Head[Index].Text.str() : "") + ")");
}

Anchor Anchors::at(size_t Offset) const {
  const size_t Index =
      partition_point(Tokens,
                      [&](const Word &Token) {
                        return static_cast<size_t>(Token.Text.end() -
                                                   Source.data()) <= Offset;
                      }) -
      Tokens.begin();
  if (Index == Tokens.size())
    return {};
  const auto Next = partition_point(
      Statements, [&](const Statement &Each) { return Each.Begin <= Index; });
  const Statement &Here = *std::prev(Next);
  ArrayRef<Word> Own =
      ArrayRef(Tokens).take_front(Next->Begin).drop_front(Here.Begin);
  if (is_contained({tok::semi, tok::l_brace, tok::r_brace}, Own.back().Kind))
    Own = Own.drop_back();
  if (!Here.Function.empty())
    return {printable(unspliced(Here.Function)), spell(Own)};
  const std::string Parameter = kernelParameter(Own, Index - Here.Begin);
  return {printable(unspliced(functionIn(Own))),
          Parameter.empty() ? spell(Own) : Parameter};
}

} // namespace thrust_tidy
