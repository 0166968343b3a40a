#include "lib/driver/gate/Suppressions.h"
#include "clang-tidy/GlobList.h"
#include "lib/driver/project/CheckList.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

/// A comment with a list of checks. One without may be for another tool.
struct Directive {
  StringRef Word;
  SmallVector<StringRef, 2> Globs;
  /// The bytes in which it silences them.
  size_t Begin = 0;
  size_t End = 0;
};

/// What all units saw of one file.
struct FileFacts {
  std::vector<const SourceFile *> Readings;
  std::vector<std::pair<unsigned, StringRef>> Silenced;
};

} // namespace

static constexpr StringLiteral Marker = "NOLINT";

StringRef unusedNoLintPage() {
  return "# unused-nolint\n\n"
         "## What it does\n\n"
         "Finds a NOLINT comment that names a `cuda-` or `thrust-` check and "
         "suppresses no finding.\n\n"
         "## Why it is bad\n\n"
         "It would hide the next bug in that place.\n\n"
         "## Options\n\n"
         "`--unused-nolint=error` fails the run, and `--unused-nolint=off` "
         "reports none.\n";
}

static size_t lineStart(StringRef Text, size_t Offset) {
  return Text.take_front(Offset).rfind('\n') + 1;
}

static size_t nextLine(StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

static bool isInComment(ArrayRef<Word> Tokens, const char *Place) {
  const Word *Next = partition_point(
      Tokens, [&](const Word &Token) { return Token.Text.end() <= Place; });
  return Next == Tokens.end() || Place < Next->Text.begin();
}

static std::vector<Directive> directivesOf(StringRef Text) {
  std::vector<Directive> Found;
  std::vector<Directive> Open;
  if (!Text.contains(Marker))
    return Found;
  const std::vector<Word> Tokens = lexWords(Text);
  for (size_t At = Text.find(Marker); At != StringRef::npos;
       At = Text.find(Marker, At + 1)) {
    const size_t LineEnd = nextLine(Text, At);
    Directive Next{Text.substr(At).take_while(isAlpha)};
    StringRef List = Text.slice(At + Next.Word.size(), LineEnd);
    if (!List.consume_front("(") || !List.contains(')') ||
        !isInComment(Tokens, Next.Word.begin()))
      continue;
    for (const StringRef Glob : split(List.split(')').first, ','))
      Next.Globs.push_back(Glob.trim());
    const StringRef Kind = Next.Word.drop_front(Marker.size());
    if (Kind.empty())
      Found.push_back({Next.Word, Next.Globs, lineStart(Text, At), LineEnd});
    else if (Kind == "NEXTLINE")
      Found.push_back(
          {Next.Word, Next.Globs, LineEnd, nextLine(Text, LineEnd)});
    else if (Kind == "BEGIN")
      Open.push_back({Next.Word, Next.Globs, At});
    else if (Kind == "END" && !Open.empty() &&
             Open.back().Globs == Next.Globs) {
      Found.emplace_back(Open.back()).End = At;
      Open.pop_back();
    }
  }
  return Found;
}

/// Whether some unit compiled all the code under \p Comment.
static bool wasCompiled(const Directive &Comment, const FileFacts &Facts) {
  return any_of(Facts.Readings, [&](const SourceFile *Reading) {
    return none_of(Reading->Skipped, [&](const ByteRange &Range) {
      return Range.Begin < Comment.End && Comment.Begin < Range.End;
    });
  });
}

static Finding findingOn(const Directive &Comment, StringRef Glob,
                         StringRef File, StringRef Text, StringRef Fault) {
  const auto Offset = static_cast<unsigned>(Glob.data() - Text.data());
  const size_t Start = lineStart(Text, Offset);
  Finding Found{UnusedNoLint.str()};
  Found.Identity = (Comment.Word + "(" + Glob + ")").str();
  Found.Head = {{File.str(), Offset},
                static_cast<unsigned>(Text.take_front(Start).count('\n') + 1),
                static_cast<unsigned>(Offset - Start + 1),
                Text.slice(Start, nextLine(Text, Start)).rtrim("\r\n").str(),
                "'" + Found.Identity + "' " + Fault.str()};
  return Found;
}

static void addUnused(StringRef File, const FileFacts &Facts, Coverage &Covered,
                      std::vector<Finding> &Unused) {
  const std::string Text = readFileOrEmpty(File);
  for (const Directive &Comment : directivesOf(Text))
    for (const StringRef Glob : Comment.Globs) {
      if (!Glob.starts_with("cuda-") && !Glob.starts_with("thrust-"))
        continue;
      const clang::tidy::GlobList Pattern(Glob);
      std::vector<std::string> Named = checkNames();
      erase_if(Named, [&](StringRef Name) { return !Pattern.contains(Name); });
      const bool IsUsed = any_of(Facts.Silenced, [&](const auto &Place) {
        return Comment.Begin <= Place.first && Place.first < Comment.End &&
               is_contained(Named, Place.second);
      });
      if (Named.empty())
        Unused.push_back(
            findingOn(Comment, Glob, File, Text, "names no check"));
      else if (!IsUsed && wasCompiled(Comment, Facts) &&
               all_of(Named, [&](StringRef Name) {
                 return Covered.isComplete(File, Name) ||
                        (Glob != Name && isOptIn(Name));
               }))
        Unused.push_back(
            findingOn(Comment, Glob, File, Text, "suppresses nothing"));
    }
}

std::vector<Finding> unusedSuppressions(ArrayRef<UnitResult> Results,
                                        Coverage &Covered) {
  std::map<StringRef, FileFacts> Files;
  for (const UnitResult &Result : Results) {
    for (const SourceFile &Source : Result.Sources)
      Files[Source.Path].Readings.push_back(&Source);
    for (const Finding &Found : Result.Findings)
      for (const FileOffset &Place : Found.Spellings)
        Files[Place.File].Silenced.emplace_back(Place.Offset, Found.Check);
  }
  std::vector<Finding> Unused;
  for (const auto &[File, Facts] : Files)
    if (!Facts.Readings.empty())
      addUnused(File, Facts, Covered, Unused);
  return Unused;
}

} // namespace thrust_tidy
