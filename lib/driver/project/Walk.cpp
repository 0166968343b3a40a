#include "lib/driver/project/Walk.h"
#include "lib/driver/command/Command.h"
#include "lib/driver/project/Git.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::fs::file_type;

namespace thrust_tidy {

bool isCudaSource(StringRef File) { return File.ends_with_insensitive(".cu"); }

bool holdsBuild(StringRef Folder) {
  return (sys::fs::exists(Folder + "/CMakeCache.txt") &&
          !sys::fs::exists(Folder + "/CMakeLists.txt")) ||
         sys::fs::exists(Folder + "/meson-info");
}

bool holdsExport(StringRef Folder) {
  return sys::fs::exists(Folder + "/compile_commands.json") &&
         sys::fs::exists(Folder + "/thrust-tidy/nvcc_dialect.cuh");
}

/// Whether \p Folder is a tool's own, and never holds the user's code.
static bool isToolFolder(StringRef Folder) {
  const StringRef Name = sys::path::filename(Folder);
  return Name == ".git" || Name == "CMakeFiles" ||
         (Name == "thrust-tidy" && holdsExport(sys::path::parent_path(Folder)));
}

/// Somebody may have run CMake in a folder of sources, which git then knows.
static bool tracksCode(StringRef Folder) {
  const std::string Names =
      expectedToOptional(git(Folder, {"ls-files", "-z"})).value_or("");
  return any_of(split(Names, '\0'), [](StringRef Name) {
    return (isSource(Name) || isHeader(Name)) &&
           !Name.contains("CMakeFiles/") && !Name.contains("_deps/");
  });
}

bool Walker::isBuildFolder(StringRef Folder) {
  const auto [Known, IsNew] = BuildFolders.try_emplace(Folder);
  if (IsNew)
    Known->second = sys::path::filename(Folder) == "_deps" ||
                    (holdsBuild(Folder) && !tracksCode(Folder));
  return Known->second;
}

void Walker::visit(const std::string &Folder, Listing &Found) {
  std::map<std::string, file_type> Entries;
  std::error_code Failed;
  for (sys::fs::directory_iterator Entry(Folder, Failed, /*Follow=*/false), End;
       !Failed && Entry != End; Entry.increment(Failed))
    Entries.emplace(Entry->path(), Entry->type());
  if (Failed)
    Found.Unreadable.emplace_back(Failure{Folder}).Reason.Text =
        "cannot read the folder: " + Failed.message();
  for (const auto &[Path, Type] : Entries) {
    const bool IsLink = Type == file_type::symlink_file;
    const bool IsFolder = Type == file_type::directory_file ||
                          (IsLink && sys::fs::is_directory(Path));
    if (IsFolder ? isToolFolder(Path) : !isSource(Path) && !isHeader(Path))
      continue;
    if (IsLink)
      Found.Links.emplace(Path, realPath(Path));
    if (sys::path::filename(Path).starts_with("."))
      Found.PassedOver.push_back(
          {Path, IsFolder ? "in the hidden folder '" + shortPath(Path) + "'"
                          : "hidden"});
    else if (!IsFolder)
      Found.Files.push_back(Path);
    else if (isBuildFolder(Path))
      Found.PassedOver.push_back(
          {Path, "in the build folder '" + shortPath(Path) + "'"});
    else if (!IsLink)
      visit(Path, Found);
  }
}

const Listing &Walker::walk(const std::string &Folder) {
  const auto [Entry, IsNew] = Listings.try_emplace(Folder);
  if (IsNew)
    visit(Folder, Entry->second);
  return Entry->second;
}

std::vector<std::string> cudaSourcesAt(const std::string &Path) {
  // A link may lead to a data set, or to the root of the file system.
  constexpr unsigned MostEntries = 200'000;
  std::vector<std::string> Sources;
  if (isCudaSource(Path) && sys::fs::is_regular_file(Path))
    Sources.push_back(Path);
  std::error_code Failed;
  unsigned Entries = 0;
  for (sys::fs::recursive_directory_iterator Entry(Path, Failed, false), End;
       Entry != End && ++Entries < MostEntries; Entry.increment(Failed))
    if (isToolFolder(Entry->path()))
      Entry.no_push();
    else if (isCudaSource(Entry->path()))
      Sources.push_back(Entry->path());
  sort(Sources);
  return Sources;
}

} // namespace thrust_tidy
