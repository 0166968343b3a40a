#include "lib/report/Terminal.h"
#include "lib/report/Path.h"
#include "lib/report/Span.h"
#include "lib/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

using Colour = raw_ostream::Colors;

/// Prints one finding beside a margin of line numbers.
class Panel {
public:
  Panel(raw_ostream &OS, const Finding &Found, size_t Width);

  /// \p Twin is the finding, perhaps this one, that shows the changes.
  void print(const Finding &Twin);

private:
  WithColor paint(Colour Ink) { return WithColor(OS, Ink, /*Bold=*/true); }
  void printMargin(const std::string &Number, StringRef Mark = "|");
  void printWrapped(StringRef Text, size_t Column, size_t Indent, Colour Ink,
                    StringRef Lead);
  void printRemark(StringRef Kind, StringRef Text);
  void printPlace(StringRef Arrow, const std::string &Place);
  void printLine(const Message &Said);
  void printStep(const PathStep &Step, size_t Number);
  void printChanges();

  raw_ostream &OS;
  const Finding &Found;
  const FindingPath Way;
  const size_t Width;
  size_t Margin = 2;
  /// The place of the source line that was printed last.
  StringRef File;
  unsigned Line = 0;
};

} // namespace

static size_t columnsOf(StringRef Printable) {
  return std::max(sys::unicode::columnWidthUTF8(Printable), 0);
}

static std::string placeText(const Message &Said) {
  return printable(shortPath(Said.At.File)) + ":" + utostr(Said.Line) + ":" +
         utostr(Said.Column);
}

Panel::Panel(raw_ostream &OS, const Finding &Found, size_t Width)
    : OS(OS), Found(Found), Way(pathOf(Found)), Width(Width),
      File(Found.Head.At.File) {
  for (const PathStep &Step : Way.Steps)
    Margin = std::max(Margin, utostr(Step.Place->Line).size());
  for (const FileChange &Change : Found.Preview)
    for (const ChangedLine &Each : Change.Lines)
      Margin = std::max(Margin, utostr(Each.Number).size());
}

void Panel::printMargin(const std::string &Number, StringRef Mark) {
  paint(Colour::BLUE) << right_justify(Number, Margin) << ' ' << Mark;
}

/// Prints \p Text from \p Column on. Further lines have \p Lead in the margin
/// and begin at \p Indent.
void Panel::printWrapped(StringRef Text, size_t Column, size_t Indent,
                         Colour Ink, StringRef Lead) {
  const std::string Safe = printable(Text);
  std::string Row;
  for (const StringRef Piece : split(Safe, ' ')) {
    // A line that starts with "::" is a command to GitHub's runner.
    if (!Row.empty() && !Piece.empty() && !Piece.starts_with("::") &&
        Column + columnsOf(Row) + columnsOf(Piece) > Width) {
      paint(Ink) << StringRef(Row).rtrim(' ');
      OS << '\n';
      if (!Lead.empty())
        printMargin("", Lead);
      OS.indent(Indent - (Lead.empty() ? 0 : Margin + 2));
      Row.clear();
      Column = Indent;
    }
    Row += Piece.str() + " ";
  }
  paint(Ink) << StringRef(Row).rtrim(' ');
  OS << '\n';
}

void Panel::printRemark(StringRef Kind, StringRef Text) {
  printMargin("", "= ");
  paint(Colour::CYAN) << Kind << ": ";
  printWrapped(Text, Margin + Kind.size() + 5, Margin + 3, Colour::SAVEDCOLOR,
               "");
}

void Panel::printPlace(StringRef Arrow, const std::string &Place) {
  OS.indent(Margin);
  paint(Colour::BLUE) << Arrow;
  OS << ' ' << Place << '\n';
}

void Panel::printLine(const Message &Said) {
  if (Said.At.File == File && Said.Line == Line)
    return;
  if (Said.At.File != File) {
    printPlace("-->", placeText(Said));
  } else if (Line != 0 && Said.Line != Line + 1) {
    printMargin("", ":");
    OS << '\n';
  }
  File = Said.At.File;
  Line = Said.Line;
  printMargin(utostr(Line));
  OS << ' ' << printable(Said.Excerpt) << '\n';
}

void Panel::printStep(const PathStep &Step, size_t Number) {
  std::string Label = Step.Text;
  if (Way.Steps.size() > 1)
    Label = StringRef("(" + utostr(Number) + ") " + Label).rtrim(' ').str();
  if (Step.Place->Line == 0)
    return printRemark("note", Label);
  printLine(*Step.Place);
  const MarkedLine Parts = markedLineOf(*Step.Place);
  const Colour Ink = Step.IsWarning ? Colour::YELLOW
                     : Step.Lane    ? Colour::MAGENTA
                                    : Colour::CYAN;
  const size_t Skipped = columnsOf(Parts.Before) + 1;
  const size_t Length = std::max<size_t>(columnsOf(Parts.Marked), 1);
  printMargin("");
  OS.indent(Skipped);
  paint(Ink) << std::string(Length, Step.IsWarning ? '^' : '-');
  if (Label.empty()) {
    OS << '\n';
    return;
  }
  const size_t Needed = columnsOf(printable(Label));
  size_t Column = Margin + 2 + Skipped + Length + 1;
  if (Column + Needed <= Width) {
    OS << ' ';
  } else {
    OS << '\n';
    printMargin("");
    const size_t Indent = std::min(
        Skipped,
        std::max(Width / 3, Width - std::min(Width, Margin + 2 + Needed)));
    OS.indent(Indent);
    Column = Margin + 2 + Indent;
  }
  printWrapped(Label, Column, Column, Ink, "|");
}

void Panel::printChanges() {
  constexpr size_t MostLines = 16;
  size_t Count = 0;
  for (const FileChange &Change : Found.Preview) {
    if (Count < MostLines &&
        (Found.Preview.size() > 1 || Change.File != File || Change.IsNew))
      printPlace("-->", printable(shortPath(Change.File)) +
                            (Change.IsNew ? " (a new file)" : ""));
    // Lines that only come in are shown with the next one, for their place.
    bool Replaces = false, Inserts = false;
    for (const ChangedLine &Each : Change.Lines) {
      const bool IsShown = Each.Mark != ' ' || (Inserts && !Each.Text.empty());
      Replaces = Each.Mark == '-' || (Replaces && Each.Mark == '+');
      Inserts = Each.Mark == '+' && !Replaces;
      if (!IsShown || Count++ >= MostLines)
        continue;
      printMargin(utostr(Each.Number), Each.Mark == ' ' ? "|" : "");
      if (Each.Mark == ' ')
        OS << ' ' << printable(Each.Text);
      else
        WithColor(OS, Each.Mark == '+' ? Colour::GREEN : Colour::RED)
            << Each.Mark << ' ' << printable(Each.Text);
      OS << '\n';
    }
  }
  if (Count > MostLines)
    printRemark("note", counted(Count - MostLines, "more line") +
                            "; --diff prints them all");
}

void Panel::print(const Finding &Twin) {
  const StringRef Kind = Found.Fixed      ? "fixed"
                         : Found.Advisory ? "advisory"
                                          : "warning";
  paint(Found.Fixed ? Colour::GREEN : Colour::YELLOW)
      << Kind << '[' << Found.Check << "]: ";
  printWrapped(Found.Head.Text, Kind.size() + Found.Check.size() + 4,
               Margin + 3, Colour::SAVEDCOLOR, "");
  if (Found.Head.Line != 0)
    printPlace("-->", placeText(Found.Head));
  for (const auto [Index, Step] : enumerate(Way.Steps))
    printStep(Step, Index + 1);
  const Repair &Fix = Found.Fix;
  if (!Fix.Advice.empty())
    printRemark(Found.Fixed                 ? "fixed"
                : Fix.Edits.empty()         ? "help"
                : Fix.Level == Safety::Safe ? "fix"
                                            : "unsafe fix",
                Fix.Advice);
  if (!Fix.Refusal.empty())
    printRemark("note", "no fix is offered because " + Fix.Refusal);
  if (&Twin == &Found || Found.Preview.empty())
    printChanges();
  else
    printRemark("note",
                "it is part of the change shown for " + placeText(Twin.Head));
  OS << '\n';
}

static std::string editsOf(const Finding &Found) {
  std::string Text;
  for (const Edit &Each : Found.Fix.Edits)
    Text += formatv("{0}:{1}:{2}:{3}\n", Each.At.File, Each.At.Offset,
                    Each.Length, Each.Text)
                .str();
  return Text;
}

void printTerminal(raw_ostream &OS, const Report &Whole) {
  constexpr unsigned Usual = 100, Narrowest = 40;
  const unsigned Columns =
      OS.is_displayed() ? sys::Process::StandardOutColumns() : 0;
  StringMap<const Finding *> Shown;
  for (const Finding &Found : Whole.Findings)
    Panel(OS, Found, Columns == 0 ? Usual : std::max(Columns, Narrowest))
        .print(*Shown
                    .try_emplace(Found.Preview.empty() ? "" : editsOf(Found),
                                 &Found)
                    .first->second);
}

} // namespace thrust_tidy
