#include "lib/report/Text.h"
#include "lib/report/Warning.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"
#include <algorithm>
#include <map>

using namespace llvm;

namespace thrust_tidy {

StringRef pathFrom(StringRef Folder, StringRef Path) {
  Path.consume_front(Folder.rtrim('/').str() + "/");
  return Path;
}

std::string shortPath(StringRef Path) {
  SmallString<128> Here;
  if (sys::fs::real_path(".", Here) || Here == "/")
    return Path.str();
  const StringRef Short = pathFrom(Here, Path);
  // A line that starts with "::" is a command to GitHub's runner.
  return (Short != Path && Short.contains(':') ? "./" : "") + Short.str();
}

std::string fingerprintOf(const Twine &Text) {
  return utohexstr(xxh3_64bits(Text.str()), /*LowerCase=*/true, /*Width=*/16);
}

std::string counted(size_t Count, StringRef Noun) {
  const StringRef Plural = Noun.ends_with("x") ? "es" : "s";
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : Plural)).str();
}

void printNote(const Twine &Text) {
  // Workers write too, so the line goes out in one piece.
  errs().SetBuffered();
  WithColor::note(errs(), "thrust-tidy") << printable(Text.str()) << '\n';
  errs().SetUnbuffered();
}

void printError(const Twine &Text) {
  WithColor::error(errs(), "thrust-tidy") << printable(Text.str()) << '\n';
}

static constexpr StringLiteral ClearLine = "\r\033[K";

Progress::Progress(StringRef Verb, size_t Total) : Verb(Verb), Total(Total) {
  draw();
}

Progress::~Progress() {
  if (errs().is_displayed() && Total != 0)
    errs() << ClearLine;
}

void Progress::advance() {
  ++Done;
  draw();
}

void Progress::draw() const {
  if (errs().is_displayed() && Total != 0)
    errs() << ClearLine << '[' << Done << '/' << Total << "] " << Verb << '\r';
}

static void printPlace(raw_ostream &OS, const Message &Said) {
  if (Said.Line != 0)
    WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << printable(shortPath(Said.At.File)) << ':' << Said.Line << ':'
        << Said.Column << ": ";
}

static void printExcerpt(raw_ostream &OS, const Message &Said) {
  if (Said.Excerpt.empty())
    return;
  const std::string Line = std::to_string(Said.Line);
  const size_t Margin = std::max<size_t>(Line.size(), 5);
  const StringRef Before = StringRef(Said.Excerpt).take_front(Said.Column - 1);
  OS.indent(Margin - Line.size())
      << Line << " | " << printable(Said.Excerpt) << '\n';
  OS.indent(Margin) << " | ";
  OS.indent(sys::unicode::columnWidthUTF8(printable(Before)));
  WithColor(OS, raw_ostream::GREEN, /*Bold=*/true) << '^';
  OS << '\n';
}

static void printNotes(raw_ostream &OS, ArrayRef<Message> Notes) {
  for (const Message &Said : Notes) {
    printPlace(OS, Said);
    WithColor::note(OS) << printable(Said.Text) << '\n';
    printExcerpt(OS, Said);
  }
}

void printFinding(raw_ostream &OS, const Finding &Found) {
  printPlace(OS, Found.Head);
  WithColor::warning(OS) << printable(Found.Head.Text)
                         << (Found.Advisory ? " (advisory)" : "") << " ["
                         << Found.Check << "]\n";
  printExcerpt(OS, Found.Head);
  printNotes(OS, Found.Notes);
  if (!Found.Fix.Advice.empty()) {
    printPlace(OS, Found.Head);
    WithColor::note(OS) << printable(Found.Fixed ? "fixed: " + Found.Fix.Advice
                                                 : describe(Found.Fix))
                        << '\n';
  }
}

void printOmissions(ArrayRef<Omission> LeftOut, bool Verbose) {
  StringMap<size_t> Counts;
  for (const Omission &Each : LeftOut)
    Counts[Each.Reason] += !Each.IsExpected;
  for (const Omission &Each : LeftOut) {
    const size_t Count = Verbose ? 1
                         : Each.IsExpected
                             ? 0
                             : std::exchange(Counts[Each.Reason], 0);
    if (Count == 1)
      printNote("left out '" + shortPath(Each.File) + "', which is " +
                Each.Reason);
    else if (Count != 0)
      printNote("left out '" + shortPath(Each.File) + "' and " +
                counted(Count - 1, "other file") + ", which are " +
                Each.Reason);
  }
}

std::vector<std::vector<const Failure *>>
groupFailures(ArrayRef<Failure> Failures) {
  std::vector<std::vector<const Failure *>> Groups;
  std::map<std::tuple<StringRef, StringRef, unsigned>, size_t> Known;
  for (const Failure &Failed : Failures) {
    const Message &Reason = Failed.Reason;
    std::tuple<StringRef, StringRef, unsigned> Key{
        Reason.Text, Reason.Line == 0 ? Failed.File : Reason.At.File,
        Reason.At.Offset};
    // A missing header is one fault, wherever it is included.
    if (StringRef(Reason.Text).ends_with("' file not found"))
      Key = {Reason.Text, "", 0};
    const auto [Entry, IsNew] = Known.try_emplace(Key, Groups.size());
    if (IsNew)
      Groups.emplace_back();
    Groups[Entry->second].push_back(&Failed);
  }
  return Groups;
}

void printFailures(raw_ostream &OS, ArrayRef<Failure> Failures, bool Brief) {
  constexpr size_t MostNames = 3;
  const auto NameOf = [](const Failure *Failed) {
    return printable(shortPath(Failed->File));
  };
  for (const ArrayRef<const Failure *> Group : groupFailures(Failures)) {
    const Failure &First = *Group.front();
    OS << NameOf(&First) << ": not fully analysed: ";
    printPlace(OS, First.Reason);
    OS << printable(First.Reason.Text) << '\n';
    printExcerpt(OS, First.Reason);
    printNotes(OS, First.Notes);
    const ArrayRef<const Failure *> Others = Group.drop_front();
    if (Brief && Others.size() > MostNames)
      WithColor::note(OS) << "the same error stops "
                          << counted(Others.size(), "more file") << ", such as "
                          << join(map_range(Others.take_front(MostNames),
                                            NameOf),
                                  ", ")
                          << "; --verbose names each\n";
    else
      for (const Failure *Other : Others)
        OS << NameOf(Other) << ": not fully analysed: the same error as "
           << NameOf(&First) << '\n';
  }
}

static void printKnownShare(raw_ostream &OS, const KnownShare &Share) {
  if (Share.Uses == 0)
    return;
  OS << "the memory is known for " << Share.Known << " of "
     << counted(Share.Uses, "use") << " of device pointers ("
     << 100 * Share.Known / Share.Uses << "%)\n";
  for (const auto &[Row, Uses] : Share.Hiders)
    OS << "  '" << printable(StringRef(Row).split('(').first) << "' hides "
       << Uses
       << "; if it allocates, add to MemoryFunctions: " << printable(Row)
       << '\n';
}

std::string summaryLine(const Summary &Totals) {
  std::string Line;
  raw_string_ostream OS(Line);
  OS << counted(Totals.Findings, "finding") << " in "
     << counted(Totals.Files, "file");
  if (Totals.Advisory != 0)
    OS << "; " << Totals.Advisory << " advisory";
  if (Totals.ChangedFiles != 0)
    OS << "; " << Totals.Fixed
       << (Totals.OnlyPatch ? " would be fixed" : " fixed") << " by changing "
       << counted(Totals.ChangedFiles, "file");
  if (Totals.SafeFixes != 0)
    OS << "; " << Totals.SafeFixes << " fixable with --fix";
  if (Totals.UnsafeFixes != 0)
    OS << "; " << Totals.UnsafeFixes << " fixable with --fix --unsafe-fixes";
  if (Totals.Baselined != 0)
    OS << "; " << Totals.Baselined << " hidden by the baseline";
  if (!Totals.Stale.empty())
    OS << "; " << counted(Totals.Stale.size(), "stale line")
       << " in the baseline, which --write-baseline drops";
  if (!Totals.Failures.empty())
    OS << "; " << counted(Totals.Failures.size(), "file")
       << " not fully analysed";
  if (!Totals.LeftOut.empty())
    OS << "; " << counted(Totals.LeftOut.size(), "file") << " left out";
  return Line;
}

void printSummary(raw_ostream &OS, const Summary &Totals, bool Brief) {
  for (const Message &Entry : Totals.Stale) {
    printPlace(OS, Entry);
    OS << printable(Entry.Text) << '\n';
  }
  printFailures(OS, Totals.Failures, Brief);
  printKnownShare(OS, Totals.Share);
  OS << summaryLine(Totals) << '\n';
}

} // namespace thrust_tidy
