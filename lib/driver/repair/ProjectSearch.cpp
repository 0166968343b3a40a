#include "lib/driver/repair/ProjectSearch.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace clang;

namespace thrust_tidy {

namespace {

/// How some files use the name of a function that returns nothing.
struct Usage {
  bool Defines = false;
  bool DeclaresOrLaunches = false;
  bool DefinesMain = false;
};

} // namespace

/// The kind of the token after the brackets that \p Tokens start with.
static tok::TokenKind afterBrackets(ArrayRef<Word> Tokens) {
  int Depth = 0;
  for (const Word &Token : Tokens) {
    if (Depth == 0 && Token.Kind != tok::l_paren)
      return Token.Kind;
    Depth += (Token.Kind == tok::l_paren) - (Token.Kind == tok::r_paren);
  }
  return tok::eof;
}

template <typename Range>
static Usage usageIn(const Range &Files, StringRef Name,
                     const Overlay &Changes) {
  Usage Found;
  for (const std::string &File : Files) {
    const std::string Text = currentText(File, Changes);
    const std::vector<Word> Tokens = lexWords(Text);
    for (size_t I = 1; I + 1 < Tokens.size(); ++I) {
      const Word &Before = Tokens[I - 1];
      const ArrayRef<Word> Rest = ArrayRef(Tokens).drop_front(I + 1);
      Found.DefinesMain |= Tokens[I].Text == "main" && Before.Text == "int";
      if (Tokens[I].Text != Name)
        continue;
      const bool Declares =
          Rest.front().Kind == tok::l_paren &&
          (Before.Text == "void" || Before.Text == "__global__" ||
           Before.Kind == tok::r_paren);
      Found.Defines |= Declares && afterBrackets(Rest) == tok::l_brace;
      Found.DeclaresOrLaunches |=
          Declares || Rest.front().Kind == tok::lessless;
    }
  }
  return Found;
}

std::string findUnaccounted(const SharedChange &Change, Plan &Planned,
                            const Overlay &Changes) {
  std::set<std::pair<StringRef, size_t>> Accounted;
  std::set<std::string> Involved;
  for (const FileOffset &Mention : Change.Mentions) {
    Accounted.emplace(Mention.File, Mention.Offset);
    Involved.insert(Mention.File);
  }
  const bool IsProgram = usageIn(Involved, Change.Name, Changes).DefinesMain;
  for (const std::string &Path : Planned.project().files()) {
    const std::string File = realPath(Path);
    const std::string Text = currentText(File, Changes);
    if (!StringRef(Text).contains(Change.Name) ||
        none_of(lexWords(Text), [&](const Word &Token) {
          return Token.Text == Change.Name &&
                 !Accounted.count({File, Token.Text.data() - Text.data()});
        }))
      continue;
    const std::vector<std::string> Reached = Planned.filesReachedFrom(File);
    if (any_of(Reached, [&](const auto &Seen) { return Involved.count(Seen); }))
      return File;
    // Without the declaration's header, only a declaration of its own can mean
    // the same function, and only in the same program.
    const Usage Other = usageIn(Reached, Change.Name, Changes);
    if (Other.DeclaresOrLaunches && !Other.Defines &&
        !(IsProgram && Other.DefinesMain))
      return File;
  }
  return "";
}

} // namespace thrust_tidy
