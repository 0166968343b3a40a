#include "lib/driver/gate/Gate.h"
#include "lib/driver/gate/Advisory.h"
#include "lib/driver/gate/Overwrite.h"
#include "lib/driver/gate/Suppressions.h"
#include "lib/driver/project/CheckList.h"
#include "lib/report/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

/// The folder at which the paths of a baseline start. Outside a repository it
/// was the current one, so it is taken to be that with the most of their files.
static std::string startOf(ArrayRef<BaselineEntry> Entries, StringRef Root,
                           const Settings &Asked) {
  const std::string Beside = folderOf(entryPath(Asked.Baseline));
  std::vector<std::string> Candidates;
  if (!sys::fs::exists(Root + "/.git") && isUnder(Root, Beside))
    Candidates.push_back(Beside);
  Candidates.push_back(Root.str());
  std::vector<std::string> Within{Beside};
  for (const std::string &Path : Asked.Paths)
    Within.push_back(folderOf(realPath(Path)));
  for (StringRef Folder : Within)
    for (; isUnder(Folder, Root) && Folder != Root;
         Folder = sys::path::parent_path(Folder))
      if (!is_contained(Candidates, Folder))
        Candidates.push_back(Folder.str());
  // These come last, because any stranger's file may have the same name.
  for (StringRef Above = sys::path::parent_path(Root); !Above.empty();
       Above = sys::path::parent_path(Above))
    Candidates.push_back(Above.str());
  std::set<StringRef> Files;
  for (const BaselineEntry &Entry : Entries)
    Files.insert(Entry.File);
  std::pair<ptrdiff_t, StringRef> Best{0, Root};
  for (const std::string &Folder : Candidates)
    if (const ptrdiff_t Count =
            count_if(Files,
                     [&](StringRef File) {
                       return sys::path::is_relative(File) &&
                              sys::fs::exists(joinPath(Folder, File));
                     });
        Count > Best.first)
      Best = {Count, Folder};
  return Best.second.str();
}

Error Gate::open(std::string Folder) {
  BaselineRoot = Root = std::move(Folder);
  if (Asked.Baseline.empty())
    return Error::success();
  // What has contents and is no baseline gets a better message below.
  if (Asked.WriteBaseline && readFileOrEmpty(Asked.Baseline).empty())
    if (Error Failed =
            refuseToOverwrite("--write-baseline", Asked.Baseline, {}))
      return Failed;
  if (Error Failed = (Asked.WriteBaseline ? readBaselineToReplace
                                          : readBaseline)(Asked.Baseline)
                         .moveInto(Accepted))
    return Failed;
  const std::string Start = startOf(Accepted, Root, Asked);
  BaselineRoot = commonFolder(Start, Root);
  if (Start != Root)
    for (BaselineEntry &Entry : Accepted)
      Entry.File = pathFrom(BaselineRoot, joinPath(Start, Entry.File)).str();
  return Error::success();
}

void Gate::configure(ArrayRef<Unit> More) {
  for (const Unit &Each : More) {
    const auto [Entry, IsNew] =
        Advisory.try_emplace(Each.Options.WarningsAsErrors.value_or(""));
    if (!IsNew)
      continue;
    const StringSet<> &Passing = Entry->second =
        advisoryChecks(Entry->first(), Asked.WarningsAsErrors);
    if (Passing.size() != checkNames().size() &&
        !Each.Options.Checks->empty() &&
        all_of(split(*Each.Options.Checks, ','),
               [&](StringRef Name) { return Passing.contains(Name); }))
      printNote("no finding can fail the run: the only checks that are errors "
                "are off");
  }
}

Coverage Gate::coverage() const {
  return {Planned, Units, Results,
          Asked.Paths.empty() && Asked.ChangedSince.empty() &&
              (!Planned.database().empty() || realPath(".") == BaselineRoot)};
}

bool Gate::isGone(const BaselineEntry &Entry) const {
  return !sys::fs::exists(joinPath(BaselineRoot, Entry.File));
}

/// A finding in a header fails if it does so for any source that includes it.
bool Gate::isAdvisory(const Finding &Found, const Coverage &Covered) const {
  if (Found.Check == UnusedNoLint)
    return Asked.UnusedNoLint != Severity::Error;
  const ArrayRef<const Unit *> Readers = Covered.readersOf(Found.Head.At.File);
  return !Readers.empty() && all_of(Readers, [&](const Unit *Reader) {
    return !isEnabled(*Reader, Found.Check) ||
           Advisory.at(Reader->Options.WarningsAsErrors.value_or(""))
               .contains(Found.Check);
  });
}

/// Returns the entries that would stand for the findings that are not silenced.
std::vector<BaselineEntry> Gate::mark(std::vector<Finding> &Findings,
                                      const Overlay &Changes,
                                      Coverage &Covered) {
  std::vector<Finding *> Live;
  std::vector<BaselineEntry> Entries;
  std::map<StringRef, std::optional<Anchors>> Files;
  const auto AnchorAt = [&](const FileOffset &At) {
    std::optional<Anchors> &Source = Files[At.File];
    if (!Source)
      Source.emplace(currentText(At.File, Changes));
    return Source->at(At.Offset);
  };
  const auto IsGone = [&](const BaselineEntry &Entry) { return isGone(Entry); };
  StringMap<unsigned> Copies;
  for (Finding &Found : Findings) {
    const std::string &File = Found.Head.At.File;
    // Such a finding belongs on a definition that the change does not touch.
    Found.Suppressed |= Found.Secondary && !Asked.ChangedSince.empty() &&
                        Covered.hasOtherReaders(File);
    if (Found.Suppressed)
      continue;
    Entries.push_back({pathFrom(Root, File).str(), Found.Check,
                       Found.Check == UnusedNoLint
                           ? Anchor{"", printable(Found.Identity)}
                           : AnchorAt(Found.Head.At),
                       Found.Secondary});
    const std::string Line = lineOf(Entries.back());
    Entries.back().File = pathFrom(BaselineRoot, File);
    Found.Fingerprint = fingerprintOf(Line + "\t" + Twine(++Copies[Line]));
    Found.Advisory = isAdvisory(Found, Covered);
    Live.push_back(&Found);
  }
  const Pairing Paired = pairUp(Entries, Accepted, IsGone);
  for (auto &&[Found, Own, Old] : zip_equal(Live, Entries, Paired.Known)) {
    Found->Baselined = Old && !Asked.WriteBaseline;
    // The entry stays on the definition, where a whole run will look for it.
    if (Old && Found->Secondary && !isGone(*Old))
      Own = *Old;
  }
  // An entry at a use stands for all the calls that are blamed for it.
  MapVector<std::pair<StringRef, std::pair<StringRef, unsigned>>,
            std::vector<Finding *>>
      Callers;
  for (const auto [Found, Old] : zip_equal(Live, Paired.Known))
    if (!Old && !Found->Use.File.empty())
      Callers[{Found->Check, {Found->Use.File, Found->Use.Offset}}].push_back(
          Found);
  std::vector<BaselineEntry> Uses;
  for (const std::vector<Finding *> &Each : make_second_range(Callers))
    Uses.push_back({pathFrom(BaselineRoot, Each[0]->Use.File).str(),
                    Each[0]->Check, AnchorAt(Each[0]->Use)});
  Pairing ByUse = pairUp(Uses, Paired.Unused, IsGone);
  for (const auto [Each, Old] :
       zip_equal(make_second_range(Callers), ByUse.Known))
    for (Finding *Found : Each)
      Found->Baselined = Old && !Asked.WriteBaseline;
  Unused = std::move(ByUse.Unused);
  return Entries;
}

void Gate::judge(Review &Current, const Overlay &Changes) {
  Coverage Covered = coverage();
  mark(Current.Findings, Changes, Covered);
  erase_if(Current.Fixes, [&](const FixGroup &Group) {
    return all_of(Group.Members, [&](size_t Member) {
      return Current.Findings[Member].Baselined ||
             Current.Findings[Member].Suppressed;
    });
  });
}

Error Gate::close(std::vector<Finding> &Findings, Summary &Totals) {
  Coverage Covered = coverage();
  if (Asked.UnusedNoLint != Severity::Off)
    for (Finding &Found : unusedSuppressions(Results, Covered))
      if (Planned.project().owns(Found.Head.At.File))
        Findings.push_back(std::move(Found));
  std::vector<BaselineEntry> Entries = mark(Findings, noChanges(), Covered);
  for (const BaselineEntry &Entry : Unused) {
    const bool WasSought =
        Entry.Check != UnusedNoLint || Asked.UnusedNoLint != Severity::Off;
    if (!isGone(Entry) &&
        !(WasSought &&
          Covered.isComplete(joinPath(BaselineRoot, Entry.File), Entry.Check)))
      Entries.push_back(Entry);
    else if (!Asked.WriteBaseline)
      Totals.Stale.push_back({{realPath(Asked.Baseline)},
                              Entry.Line,
                              1,
                              "",
                              "stale entry: '" + Entry.File + "' has no " +
                                  Entry.Check + " finding on '" +
                                  Entry.Place.Code + "'"});
  }
  if (!Asked.WriteBaseline || (Asked.SkipEmptyBaseline && Entries.empty()))
    return Error::success();
  for (Finding &Found : Findings)
    Found.Baselined = true;
  if (Error Failed = writeBaseline(Asked.Baseline, Entries))
    return Failed;
  printNote("wrote " + counted(Entries.size(), "finding") + " to '" +
            Asked.Baseline + "'");
  return Error::success();
}

} // namespace thrust_tidy
