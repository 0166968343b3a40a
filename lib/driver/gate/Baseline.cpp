#include "lib/driver/gate/Baseline.h"
#include "lib/driver/Files.h"
#include "lib/report/Escape.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

static constexpr StringLiteral Heading = "# thrust-tidy baseline, version ";
/// Goes up with any change to the lines, or to how anchors are spelled.
static constexpr StringLiteral Version = "1";
/// For an empty field, which an editor or a reader could miss.
static constexpr StringRef Nothing = "-";

std::string lineOf(const BaselineEntry &Entry) {
  const bool IsPlain = printable(Entry.File) == Entry.File;
  const auto Filled = [](StringRef Field) {
    return Field.empty() ? Nothing : Field;
  };
  return join_items(
      '\t',
      percentEncoded(Entry.File,
                     [&](char Byte) { return !IsPlain && !isPrint(Byte); }),
      Entry.Check, Filled(Entry.Place.Function), Filled(Entry.Place.Code));
}

static std::optional<BaselineEntry> entryOf(StringRef Line, unsigned Number) {
  SmallVector<StringRef, 4> Fields;
  Line.split(Fields, '\t');
  if (Fields.size() != 4 || is_contained(Fields, ""))
    return std::nullopt;
  const auto Emptied = [](StringRef Field) {
    return Field == Nothing ? "" : Field.str();
  };
  return BaselineEntry{percentDecoded(Fields[0]),
                       Fields[1].str(),
                       {Emptied(Fields[2]), Emptied(Fields[3])},
                       /*Secondary=*/false,
                       Number};
}

static Expected<std::vector<BaselineEntry>> parse(StringRef Path,
                                                  bool SkipDamage) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createStringError("cannot read the baseline: " +
                             toString(Text.takeError()));
  SmallVector<StringRef, 0> Lines;
  StringRef(*Text).split(Lines, '\n');
  StringRef Given = Lines.front().rtrim();
  if (SkipDamage && Text->empty())
    return std::vector<BaselineEntry>();
  // Two branches that each add the file put a conflict marker first.
  if (Given.starts_with("<<<<<<<") && Lines.size() > 1)
    Given = Lines[1].rtrim();
  if (!Given.consume_front(Heading))
    return createStringError("'" + Path + "' is not a baseline: it does not " +
                             "start with '" + Heading + Version + "'");
  if (Given != Version)
    return createStringError("'" + Path + "' is a baseline of version " +
                             Given + ", and this program reads version " +
                             Version);
  std::vector<BaselineEntry> Entries;
  for (const auto &[Index, Raw] : enumerate(Lines)) {
    const StringRef Line = Raw.rtrim('\r');
    if (std::optional<BaselineEntry> Entry = entryOf(Line, Index + 1))
      Entries.push_back(std::move(*Entry));
    else if (!SkipDamage && !Line.trim().empty() && !Line.starts_with(Heading))
      return createStringError(
          Path + ":" + Twine(Index + 1) +
          (Line.starts_with("<<<<<<<")
               ? ": the baseline has a merge conflict"
               : ": an entry needs four fields with tabs between them"));
  }
  return Entries;
}

Expected<std::vector<BaselineEntry>> readBaseline(StringRef Path) {
  return parse(Path, /*SkipDamage=*/false);
}

Expected<std::vector<BaselineEntry>> readBaselineToReplace(StringRef Path) {
  const std::error_code Failed =
      sys::fs::access(Path, sys::fs::AccessMode::Write);
  if (Failed == std::errc::no_such_file_or_directory)
    return std::vector<BaselineEntry>();
  if (Failed)
    return createFileError(Path, Failed);
  return parse(Path, /*SkipDamage=*/true);
}

Error writeBaseline(StringRef Path, ArrayRef<BaselineEntry> Entries) {
  std::vector<std::string> Lines;
  for (const BaselineEntry &Entry : Entries)
    Lines.push_back(lineOf(Entry) + "\n");
  sort(Lines);
  return writeFile(Path, (Heading + Version + "\n" + join(Lines, "")).str());
}

Pairing pairUp(ArrayRef<BaselineEntry> Findings,
               ArrayRef<BaselineEntry> Entries,
               function_ref<bool(const BaselineEntry &)> IsGone) {
  using Filter = function_ref<bool(const BaselineEntry &)>;
  std::vector<const BaselineEntry *> Known(Findings.size());
  std::vector<bool> Used(Entries.size());
  const auto PairBy = [&](function_ref<std::string(const BaselineEntry &)> Key,
                          Filter OfFindings, Filter OfEntries) {
    StringMap<std::vector<size_t>> Free;
    for (const size_t I : reverse(seq(Entries.size())))
      if (!Used[I] && OfEntries(Entries[I]))
        Free[Key(Entries[I])].push_back(I);
    for (const auto &[I, Found] : enumerate(Findings)) {
      if (Known[I] || !OfFindings(Found))
        continue;
      if (std::vector<size_t> &Alike = Free[Key(Found)]; !Alike.empty()) {
        Known[I] = &Entries[Alike.back()];
        Used[Alike.back()] = true;
        Alike.pop_back();
      }
    }
  };
  const auto Any = [](const BaselineEntry &) { return true; };
  PairBy(lineOf, Any, Any);
  // The code has moved to another function, or that has a new name.
  PairBy(
      [](const BaselineEntry &E) {
        return lineOf({E.File, E.Check, {"", E.Place.Code}});
      },
      Any, Any);
  // The file has a new name.
  PairBy([](const BaselineEntry &E) { return lineOf({"", E.Check, E.Place}); },
         Any, IsGone);
  // The entry is on a definition that this run did not see.
  PairBy(
      [](const BaselineEntry &E) {
        return lineOf({"", E.Check, {E.Place.Function}});
      },
      [](const BaselineEntry &Found) { return Found.Secondary; }, Any);
  Pairing Result{std::move(Known)};
  for (const auto &[I, Entry] : enumerate(Entries))
    if (!Used[I])
      Result.Unused.push_back(Entry);
  return Result;
}

} // namespace thrust_tidy
