#include "lib/driver/project/Project.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <algorithm>

using namespace llvm;

namespace thrust_tidy {

static bool isBuildFolder(StringRef Folder) {
  return sys::fs::exists(Folder + "/CMakeCache.txt") &&
         !sys::fs::exists(Folder + "/CMakeLists.txt");
}

std::string rootAround(StringRef Folder) {
  for (StringRef Outer = Folder; !Outer.empty() && !isBuildFolder(Outer);
       Outer = sys::path::parent_path(Outer))
    if (sys::fs::exists(Outer + "/.git"))
      return Outer.str();
  const std::string Here = realPath(".");
  return Here != "/" && isUnder(Folder, Here) ? Here : Folder.str();
}

Error Project::exclude(StringRef Glob) {
  Glob.consume_front("./");
  Expected<GlobPattern> Pattern = GlobPattern::create(Glob.rtrim('/'), 64);
  if (!Pattern)
    return createStringError("--exclude '" + Glob +
                             "': " + toString(Pattern.takeError()));
  Excluded.push_back(std::move(*Pattern));
  return Error::success();
}

void Project::addNamed(StringRef Path) {
  Named.insert(Path.str());
  addRoot(rootAround(
      sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path)));
}

bool Project::isExcluded(StringRef Path) const {
  if (Excluded.empty())
    return false;
  const std::string Here = realPath(".");
  const auto Matches = [&](StringRef Text) {
    return any_of(Excluded,
                  [&](const GlobPattern &Glob) { return Glob.match(Text); });
  };
  // A glob may name any run of folders below the current one.
  for (; !Path.empty() && !isUnder(Here, Path);
       Path = sys::path::parent_path(Path)) {
    if (Matches(Path))
      return true;
    StringRef Tail = isUnder(Path, Here) ? Path.substr(Here.size()) : Path;
    for (; !Tail.empty(); Tail = Tail.split('/').second)
      if (Matches(Tail))
        return true;
  }
  return false;
}

Project::Origin Project::originOf(StringRef Path) const {
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    if (Roots.count(Path.str()) != 0 || Named.count(Path.str()) != 0)
      return Origin::Own;
    if (Path == BuildFolder || sys::path::filename(Path) == "_deps" ||
        isBuildFolder(Path))
      return Origin::Fetched;
  }
  return Origin::Outside;
}

bool Project::isFetched(StringRef File) const {
  return originOf(File) == Origin::Fetched;
}

bool Project::owns(StringRef File) const {
  return originOf(File) == Origin::Own && !isExcluded(File);
}

std::vector<std::string> Project::filesUnder(StringRef Folder) {
  std::vector<std::string> Found;
  for (const std::string &Path : listFolder(Folder)) {
    const StringRef Name = sys::path::filename(Path);
    if (Name.starts_with("."))
      continue;
    if ((isSource(Path) || isHeader(Path)) && sys::fs::is_regular_file(Path))
      Found.push_back(Path);
    else if (sys::fs::get_file_type(Path, /*Follow=*/false) ==
                 sys::fs::file_type::directory_file &&
             Name != "CMakeFiles" && Name != "_deps" && !isBuildFolder(Path))
      append_range(Found, filesUnder(Path));
  }
  return Found;
}

ArrayRef<std::string> Project::files() const {
  if (!Files) {
    std::set<std::string> All;
    for (const std::string &Root : Roots)
      for (std::string &File : filesUnder(Root))
        All.insert(std::move(File));
    Files.emplace(All.begin(), All.end());
  }
  return *Files;
}

ArrayRef<std::string> Project::filesNamed(StringRef Name) const {
  if (FilesByName.empty())
    for (const std::string &File : files())
      FilesByName[sys::path::filename(File)].push_back(File);
  return FilesByName[Name];
}

std::tuple<int, int, int> affinity(StringRef Candidate, StringRef File) {
  const auto *End = std::mismatch(Candidate.begin(), Candidate.end(),
                                  File.begin(), File.end())
                        .first;
  return {std::count(Candidate.begin(), End, '/'),
          -std::count(End, Candidate.end(), '/'), End - Candidate.begin()};
}

} // namespace thrust_tidy
