#include "lib/fix/Includes.h"

using namespace clang;

namespace thrust_tidy {
namespace {

struct Directive {
  ArrayRef<Word> Words;
  /// Whether no code comes before it.
  bool Opening;

  StringRef name() const { return Words.size() > 1 ? Words[1].Text : ""; }
  StringRef header() const {
    if (name() != "include" || Words.size() < 3)
      return "";
    const char *Begin = Words[2].Text.begin();
    return StringRef(Begin, Words.back().Text.end() - Begin).trim("<>\"");
  }
};

} // namespace

/// The directives among \p Words, without those in conditional branches that
/// have ended.
static std::vector<Directive> directivesInForce(ArrayRef<Word> Words) {
  std::vector<Directive> Result;
  SmallVector<size_t> Branches;
  bool Opening = true;
  for (const Word &W : Words) {
    Opening &= W.InDirective;
    if (!W.InDirective || !W.StartsLine)
      continue;
    const Word *End = std::find_if(
        &W + 1, Words.end(), [](const Word &Next) { return Next.StartsLine; });
    const Directive Found{ArrayRef(&W, End), Opening};
    const bool Alternative = Found.name().starts_with("el");
    if ((Alternative || Found.name() == "endif") && !Branches.empty())
      Result.resize(Branches.pop_back_val());
    if (Alternative || Found.name().starts_with("if"))
      Branches.push_back(Result.size());
    Result.push_back(Found);
  }
  return Result;
}

static bool names(ArrayRef<Word> Words, StringRef Header) {
  return llvm::any_of(directivesInForce(Words),
                      [&](const Directive &D) { return D.header() == Header; });
}

bool isIncluded(EditContext &Context, StringRef Header, SourceLocation Use) {
  const SourceManager &SM = Context.SM;
  if (names(Context.Files.wordsBefore(Use), Header))
    return true;
  return llvm::any_of(Context.Files.all(), [&](FileID File) {
    SourceLocation At = Context.Files.includedAt(File);
    while (At.isValid() && !SM.isWrittenInSameFile(At, Use))
      At = Context.Files.includedAt(SM.getFileID(At));
    // Stopping before the last two words stays inside an include guard.
    const ArrayRef<Word> Words = Context.Files.words(File);
    const bool Guarded = Words.size() > 2 && Words[1].Text == "ifndef" &&
                         Words.back().Text == "endif";
    return At.isValid() && At < Use &&
           names(Words.drop_back(Guarded ? 2 : 0), Header);
  });
}

SourceLocation includePoint(EditContext &Context, SourceLocation Use) {
  const FileID File = Context.SM.getFileID(Use);
  const SourceLocation Start = Context.SM.getLocForStartOfFile(File);
  const StringRef Text = Context.SM.getBufferData(File);
  std::optional<Directive> Last;
  for (const Directive &D : directivesInForce(Context.Files.wordsBefore(Use)))
    if (D.Opening && (!Last || Last->header().empty() || !D.header().empty()))
      Last = D;
  if (!Last)
    return Start.getLocWithOffset(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  size_t End = Last->Words.back().Text.end() - Text.begin();
  // A comment that begins on the directive's line may end on a later one.
  if (Text.substr(End).ltrim(" \t").starts_with("/*"))
    End = Text.find("*/", End);
  return Start.getLocWithOffset(Text.find('\n', End) + 1);
}

} // namespace thrust_tidy
