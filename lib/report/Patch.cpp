#include "lib/report/Patch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <vector>

using namespace llvm;

namespace thrust_tidy {

namespace {

struct PatchLine {
  /// ' ', '-' or '+'.
  char Mark;
  StringRef Text;
};

} // namespace

static constexpr size_t ContextLines = 3;

static std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

/// The fewest lines to drop from each side so that both start alike.
static std::pair<size_t, size_t> nextMatch(ArrayRef<StringRef> Old,
                                           ArrayRef<StringRef> New) {
  for (size_t Sum = 1; Sum < Old.size() + New.size(); ++Sum)
    for (size_t I = 0; I <= Sum && I < Old.size(); ++I)
      if (Sum - I < New.size() && Old[I] == New[Sum - I])
        return {I, Sum - I};
  return {Old.size(), New.size()};
}

static std::vector<PatchLine> compare(ArrayRef<StringRef> Old,
                                      ArrayRef<StringRef> New) {
  std::vector<PatchLine> Lines;
  while (!Old.empty() || !New.empty()) {
    if (!Old.empty() && !New.empty() && Old.front() == New.front()) {
      Lines.push_back({' ', Old.front()});
      Old = Old.drop_front();
      New = New.drop_front();
      continue;
    }
    const auto [Removed, Added] = nextMatch(Old, New);
    for (const StringRef Line : Old.take_front(Removed))
      Lines.push_back({'-', Line});
    for (const StringRef Line : New.take_front(Added))
      Lines.push_back({'+', Line});
    Old = Old.drop_front(Removed);
    New = New.drop_front(Added);
  }
  return Lines;
}

std::vector<ChangedLine> changedLines(StringRef Old, StringRef New) {
  const std::vector<PatchLine> Lines = compare(linesOf(Old), linesOf(New));
  const auto IsChanged = [&](size_t I) {
    return I < Lines.size() && Lines[I].Mark != ' ';
  };
  std::vector<ChangedLine> Shown;
  unsigned InOld = 0, InNew = 0;
  for (const auto [I, Line] : enumerate(Lines)) {
    InOld += Line.Mark != '+';
    InNew += Line.Mark != '-';
    if (IsChanged(I) || IsChanged(I + 1) || (I != 0 && IsChanged(I - 1)))
      Shown.push_back({Line.Mark, Line.Mark == '-' ? InOld : InNew,
                       Line.Text.rtrim("\r\n").str()});
  }
  return Shown;
}

/// Prints the line numbers of the side that has no lines marked \p Other.
static void printRange(raw_ostream &OS, ArrayRef<PatchLine> Before,
                       ArrayRef<PatchLine> Hunk, char Other) {
  const auto OnSide = [&](const PatchLine &Line) { return Line.Mark != Other; };
  const auto Count = count_if(Hunk, OnSide);
  OS << count_if(Before, OnSide) + (Count == 0 ? 0 : 1) << ',' << Count;
}

static void printHunk(raw_ostream &OS, ArrayRef<PatchLine> Before,
                      ArrayRef<PatchLine> Hunk) {
  OS << "@@ -";
  printRange(OS, Before, Hunk, '+');
  OS << " +";
  printRange(OS, Before, Hunk, '-');
  OS << " @@\n";
  for (const PatchLine &Line : Hunk) {
    OS << Line.Mark << Line.Text;
    if (!Line.Text.ends_with("\n"))
      OS << "\n\\ No newline at end of file\n";
  }
}

/// Git quotes unusual names as C strings.
static void printName(raw_ostream &OS, StringRef Side, StringRef Path) {
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Path);
  const StringRef Quote = Escaped != Path || Path.contains(' ') ? "\"" : "";
  OS << Quote << Side << Escaped << Quote << '\n';
}

void printPatch(raw_ostream &OS, StringRef Path, std::optional<StringRef> Old,
                StringRef New) {
  Path.consume_front("/");
  if (Old)
    printName(OS << "--- ", "a/", Path);
  else
    OS << "--- /dev/null\n";
  printName(OS << "+++ ", "b/", Path);
  const std::vector<PatchLine> Storage =
      compare(linesOf(Old.value_or("")), linesOf(New));
  const ArrayRef<PatchLine> Lines = Storage;
  for (size_t First = 0; First < Lines.size(); ++First) {
    if (Lines[First].Mark == ' ')
      continue;
    size_t Last = First;
    for (size_t I = First; I < Lines.size() && I <= Last + (2 * ContextLines);
         ++I)
      if (Lines[I].Mark != ' ')
        Last = I;
    const size_t Begin = First - std::min(First, ContextLines);
    printHunk(OS, Lines.take_front(Begin),
              Lines.take_front(Last + ContextLines + 1).drop_front(Begin));
    First = Last;
  }
}

} // namespace thrust_tidy
