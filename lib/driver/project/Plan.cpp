#include "lib/driver/project/Plan.h"
#include "lib/driver/project/Config.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

static std::string folderOf(const std::string &Path) {
  return sys::fs::is_directory(Path) ? Path
                                     : sys::path::parent_path(Path).str();
}

static bool isCudaSource(StringRef File) { return File.ends_with(".cu"); }

Error Plan::loadDatabase() {
  if (!Asked.BuildPath.empty()) {
    Database = Asked.BuildPath;
    if (sys::fs::is_directory(Database))
      Database = joinPath(Database, "compile_commands.json");
  } else if (!Asked.HasFlags) {
    const std::string Folder =
        folderOf(realPath(Asked.Paths.empty() ? "." : Asked.Paths.front()));
    Database = findDatabase(Folder, rootAround(Folder));
  }
  if (Database.empty())
    return Error::success();
  Database = realPath(Database);
  if (Error Failed = Known.load(Database))
    return Failed;
  const std::string Build = folderOf(Database);
  const std::string Source = sourceFolderOf(Build);
  if (!Source.empty())
    Own.addRoot(Source);
  if (!Source.empty() || sys::fs::exists(Build + "/meson-info"))
    Own.setBuildFolder(Build);
  return Error::success();
}

void Plan::selectFolder(const std::string &Folder) {
  for (const std::string &File : Project::filesUnder(Folder))
    if (const std::string Real = realPath(File); Own.owns(Real))
      (Known.knows(Real) ? Certain : Found).insert(Real);
}

void Plan::selectDatabase() {
  const std::vector<std::string> Listed = Known.files();
  const std::string Source = sourceFolderOf(folderOf(Database));
  if (Source.empty())
    Own.addRoot(rootAround(folderOf(Database)));
  for (const std::string &File : Listed) {
    if (Own.isFetched(File) || Own.isExcluded(File))
      continue;
    if (Source.empty())
      Own.addNamed(File);
    else
      Own.addFile(File);
    Certain.insert(File);
  }
  std::vector<std::string> Missing;
  for (const std::string &File : Own.files())
    if (isCudaSource(File) && Own.owns(File) && !Known.knows(realPath(File)))
      Missing.push_back(realPath(File));
  // FindCUDA compiles by custom commands, which no database lists.
  if (none_of(Listed, isCudaSource))
    Found.insert(Missing.begin(), Missing.end());
  else if (!Missing.empty() && !Quiet)
    printNote("the database does not list " +
              counted(Missing.size(), "CUDA source") + ", such as '" +
              shortPath(Missing.front()) +
              "'; name a file or its folder to analyse it");
}

Error Plan::prepare() {
  for (const std::string &Glob : Asked.Excluded)
    if (Error Failed = Own.exclude(Glob))
      return Failed;
  for (const std::string &Path : Asked.Paths) {
    if (const auto Failed = sys::fs::access(Path, sys::fs::AccessMode::Exist))
      return createFileError(Path, Failed);
    Own.addNamed(realPath(Path));
  }
  if (Error Failed = loadDatabase())
    return Failed;
  if (Asked.Paths.empty() && !Database.empty()) {
    selectDatabase();
  } else if (Asked.Paths.empty()) {
    Own.addNamed(realPath("."));
    selectFolder(realPath("."));
  }
  for (const std::string &Path : Asked.Paths) {
    const std::string Real = realPath(Path);
    if (sys::fs::is_directory(Real))
      selectFolder(Real);
    else if (Own.owns(Real))
      Certain.insert(Real);
  }
  return Error::success();
}

Expected<std::vector<Unit>> Plan::unitsOf(ArrayRef<std::string> Files) {
  const std::set<std::string> Noted = Known.unknownOptions();
  std::vector<Unit> Units;
  for (const std::string &File : Files) {
    const auto [Config, IsNew] =
        Configs.try_emplace(sys::path::parent_path(File).str());
    clang::tidy::ClangTidyOptions &Options = Config->second;
    if (IsNew)
      if (Error Failed = configFor(Config->first, Asked.Checks, Asked.Config)
                             .moveInto(Options))
        return Failed;
    std::vector<std::string> Extra;
    for (const auto &Flags : {Options.ExtraArgsBefore, Options.ExtraArgs})
      if (Flags)
        append_range(Extra, *Flags);
    Expected<std::vector<Command>> Ways = Known.of(File, Extra);
    if (!Ways)
      return Ways.takeError();
    for (Command &Cmd : *Ways)
      Units.push_back({std::move(Cmd), Options});
  }
  for (const std::string &Option : Known.unknownOptions())
    if (Noted.count(Option) == 0 && !Quiet)
      printNote("ignoring the unknown compiler option '" + Option + "'");
  return Units;
}

Expected<std::vector<Unit>> Plan::sources() {
  std::vector<std::string> Files(Certain.begin(), Certain.end());
  for (const std::string &File : Found)
    if (Certain.count(File) == 0)
      (isSource(File) ? Files : Included).push_back(File);
  sort(Files);
  Expected<std::vector<Unit>> Units = unitsOf(Files);
  if (!Units || Found.empty())
    return Units;
  StringSet<> Fragments;
  StringSet<> Unrelated;
  for (const Unit &Each : *Units) {
    const Closure Reached = Scanner.reach(Each.Cmd);
    if (!Reached.MentionsCuda && !isCudaSource(Each.Cmd.File)) {
      Unrelated.insert(Each.Cmd.File);
      continue;
    }
    for (const std::string &File : Reached.Files)
      if (File != Each.Cmd.File)
        Fragments.insert(File);
  }
  erase_if(*Units, [&](const Unit &Each) {
    const std::string &File = Each.Cmd.File;
    if (Certain.count(File) != 0)
      return false;
    if (Fragments.contains(File))
      Included.push_back(File);
    else if (Unrelated.contains(File))
      Plain.push_back(Each);
    return Fragments.contains(File) || Unrelated.contains(File);
  });
  return Units;
}

Expected<std::vector<Unit>> Plan::leftovers(const StringSet<> &Read) {
  std::vector<std::string> Files;
  for (const std::string &File : Included)
    if (!Read.contains(File) && mentionsCuda(readFileOrEmpty(File)))
      Files.push_back(File);
  sort(Files);
  return unitsOf(Files);
}

Expected<std::vector<Unit>> Plan::unasked() const {
  if (Database.empty() || Asked.Paths.empty())
    return std::vector<Unit>();
  Settings Everything = Asked;
  Everything.Paths.clear();
  Everything.BuildPath = Database;
  Plan Whole(Everything);
  Whole.Quiet = true;
  if (Error Failed = Whole.prepare())
    return Failed;
  Expected<std::vector<Unit>> Units = Whole.sources();
  if (Units)
    erase_if(*Units, [this](const Unit &Each) {
      return Certain.count(Each.Cmd.File) != 0 ||
             Found.count(Each.Cmd.File) != 0;
    });
  return Units;
}

std::vector<std::string> Plan::filesReachedFrom(const std::string &File) {
  std::vector<std::string> Files{File};
  if (const auto Ways = expectedToOptional(Known.of(File, {})))
    for (const Command &Cmd : *Ways)
      append_range(Files, Scanner.reach(Cmd).Files);
  return Files;
}

} // namespace thrust_tidy
