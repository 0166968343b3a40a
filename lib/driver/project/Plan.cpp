#include "lib/driver/project/Plan.h"
#include "lib/driver/project/Config.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

void Plan::note(const Twine &Text) {
  if (!Quiet && Noted.insert(Text.str()).second)
    printNote(Text);
}

Error Plan::prepare() {
  if (Error Failed = selectFiles(Asked, Own, Known).moveInto(Chosen))
    return Failed;
  if (Asked.HasFlags && Chosen.Database.empty())
    if (const std::string Usual = usualDatabase(Asked); !Usual.empty())
      note("'--' stands in for the database '" + shortPath(Usual) +
           "'; name that with -p to use both");
  return Error::success();
}

Expected<std::vector<Unit>> Plan::waysOf(const std::string &File) {
  const std::string Folder = sys::path::parent_path(File).str();
  if (Configs.count(Folder) == 0) {
    auto Options = configFor(Folder, Asked.Checks, Asked.Config, &Doubted);
    if (!Options)
      return Options.takeError();
    Configs[Folder] = std::move(*Options);
  }
  const clang::tidy::ClangTidyOptions &Options = Configs[Folder];
  auto Ways = Known.of(File, Adjustments::of(Options));
  if (!Ways)
    return Ways.takeError();
  std::vector<Unit> Units;
  for (Command &Cmd : *Ways)
    Units.push_back({std::move(Cmd), Options, "", Asked.inspects()});
  return Units;
}

Expected<std::vector<Unit>> Plan::unitsOf(ArrayRef<std::string> Files) {
  std::vector<Unit> Units;
  for (const std::string &File : Files) {
    Expected<std::vector<Unit>> Ways = waysOf(File);
    if (!Ways)
      return Ways.takeError();
    append_range(Units, *Ways);
  }
  accountForUnlisted(Units);
  for (const std::string &Doubt : Doubted)
    note(Doubt);
  for (const std::string &Option : Known.unknownOptions())
    note("ignoring the unknown compiler option '" + Option + "'");
  return Units;
}

void Plan::accountForUnlisted(ArrayRef<Unit> Units) {
  if (Quiet || Chosen.Unlisted.empty())
    return;
  StringSet<> Reached;
  for (const Unit &Each : Units)
    for (const std::string &File : Scanner.reach(Each.Cmd).Files)
      Reached.insert(File);
  std::vector<std::string> Missing;
  for (const std::string &File : std::exchange(Chosen.Unlisted, {})) {
    // The branch that includes it may not be taken, and then it is news.
    const bool IsMissing = !Reached.contains(realPath(File));
    Chosen.LeftOut.push_back({File, "not in the database", IsMissing});
    if (IsMissing)
      Missing.push_back(File);
  }
  if (!Missing.empty())
    note("the database does not list " +
         counted(Missing.size(), "CUDA source") + ", such as '" +
         shortPath(Missing.front()) +
         "'; name a file or its folder to analyse it");
}

/// Takes out the units that no database vouches for and that another includes,
/// that repeat another under a link's name, or that do not use CUDA.
void Plan::separateIncluded(std::vector<Unit> &Units) {
  StringSet<> Fragments;
  StringSet<> Unrelated;
  StringSet<> Repeats;
  std::set<std::vector<std::string>> Closures;
  for (const Unit &Each : Units) {
    const std::string &Main = Each.Cmd.File;
    const Closure Reached = Scanner.reach(Each.Cmd);
    if (!Reached.MentionsCuda && !isCudaSource(Main) &&
        Chosen.Found.count(Main) != 0) {
      Unrelated.insert(Main);
      continue;
    }
    if (!Reached.Files.empty() && !Closures.insert(Reached.Files).second)
      Repeats.insert(Main);
    const std::string Real = realPath(Main);
    for (const std::string &File : Reached.Files)
      if (File != Real)
        Fragments.insert(File);
  }
  erase_if(Units, [&](const Unit &Each) {
    const std::string &File = Each.Cmd.File;
    if (Chosen.Listed.count(File) != 0)
      return false;
    if (Repeats.contains(File))
      return true;
    if (Fragments.contains(realPath(File)))
      Included.push_back(File);
    else if (Unrelated.contains(File))
      Plain.push_back(Each);
    else
      return false;
    return true;
  });
}

Expected<std::vector<Unit>> Plan::sources() {
  std::vector<std::string> Files(Chosen.Listed.begin(), Chosen.Listed.end());
  for (const std::string &File : Chosen.Named)
    (isHeader(File) ? Included : Files).push_back(File);
  for (const std::string &File : Chosen.Found)
    (isSource(File) ? Files : Included).push_back(File);
  sort(Files);
  Expected<std::vector<Unit>> Units = unitsOf(Files);
  if (!Units)
    return Units;
  if (Files.size() > Chosen.Listed.size())
    separateIncluded(*Units);
  sort(Included);
  return Units;
}

std::vector<Unit> Plan::includersOf(ArrayRef<std::string> Files) {
  const auto IsCandidate = [&](const std::string &File) {
    return (isSource(File) || Known.knows(File)) && !Chosen.has(File) &&
           Own.owns(File);
  };
  const std::vector<std::string> Listed = Known.files();
  const ArrayRef<std::string> All = Files.empty() ? Files : Own.files();
  if (none_of(All, IsCandidate))
    return {};
  // Names are enough to narrow the search, and need no command.
  StringMap<std::vector<StringRef>> ByIncludedName;
  for (const std::string &File : concat<const std::string>(All, Listed))
    for (const Inclusion &Each : Scanner.includesOf(File))
      ByIncludedName[sys::path::filename(Each.Name)].push_back(File);
  SetVector<StringRef> Above(Files.begin(), Files.end());
  for (size_t Next = 0; Next < Above.size(); ++Next)
    for (const std::string &Name : Own.namesOf(Above[Next]))
      for (const StringRef File : ByIncludedName[sys::path::filename(Name)])
        Above.insert(File);

  StringSet<> Wanted;
  for (const std::string &File : Files)
    Wanted.insert(realPath(File));
  std::vector<Unit> Units;
  for (const StringRef File : std::set<StringRef>(Above.begin(), Above.end()))
    if (IsCandidate(File.str()))
      if (const auto Ways = expectedToOptional(waysOf(File.str())))
        copy_if(*Ways, std::back_inserter(Units), [&](const Unit &Each) {
          return any_of(Scanner.reach(Each.Cmd).Files, [&](StringRef Reached) {
            return Wanted.contains(Reached);
          });
        });
  // What the build leaves out may be dead, or need flags that nobody knows.
  const auto IsListed = [&](const Unit &U) { return Known.knows(U.Cmd.File); };
  if (any_of(Units, IsListed))
    erase_if(Units, std::not_fn(IsListed));
  return Units;
}

Expected<std::vector<Unit>> Plan::unasked() const {
  if (database().empty() || Asked.Paths.empty())
    return std::vector<Unit>();
  Settings Everything = Asked;
  Everything.BuildPath = database();
  Everything.Paths.clear();
  Plan Whole(Everything);
  Whole.Quiet = true;
  if (Error Failed = Whole.prepare())
    return Failed;
  Expected<std::vector<Unit>> Units = Whole.sources();
  if (Units)
    erase_if(*Units, [this](const Unit &U) { return Chosen.has(U.Cmd.File); });
  return Units;
}

std::vector<std::string> Plan::filesReachedFrom(const std::string &File) {
  std::vector<std::string> Files{realPath(File)};
  if (const auto Ways = expectedToOptional(waysOf(File)))
    for (const Unit &Each : *Ways)
      append_range(Files, Scanner.reach(Each.Cmd).Files);
  return Files;
}

} // namespace thrust_tidy
