#include "lib/driver/project/Project.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <algorithm>

using namespace llvm;
using sys::path::parent_path;

namespace thrust_tidy {

std::string repositoryAround(StringRef Folder) {
  for (; !Folder.empty() && !holdsBuild(Folder); Folder = parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder.str();
  return "";
}

std::string rootAround(StringRef Folder) {
  if (std::string Repository = repositoryAround(Folder); !Repository.empty())
    return Repository;
  const std::string Here = realPath(".");
  return Here != "/" && isUnder(Folder, Here) ? Here : Folder.str();
}

Error Project::exclude(StringRef Glob) {
  return Exclusion::parse(Glob).moveInto(Exclusions.emplace_back());
}

void Project::addNamed(StringRef Path) {
  Named.insert(Path.str());
  addRoot(rootAround(folderOf(Path)));
}

void Project::addRoot(StringRef Folder) {
  if (!Roots.insert(Folder.str()).second)
    return;
  Whole.reset();
  LinksByTarget.clear();
  FilesByName.clear();
}

const Listing &Project::whole() const {
  if (Whole)
    return *Whole;
  Whole.emplace();
  std::set<std::string> Files;
  for (const std::string &Root : Roots) {
    const Listing &Part = walk(Root);
    Files.insert(Part.Files.begin(), Part.Files.end());
    Whole->Links.insert(Part.Links.begin(), Part.Links.end());
    append_range(Whole->PassedOver, Part.PassedOver);
  }
  Whole->Files.assign(Files.begin(), Files.end());
  for (const auto &[Link, Target] : Whole->Links)
    // A link to a folder above itself gives everything another name.
    if (!isUnder(Link, Target))
      LinksByTarget[Target].push_back(Link);
  return *Whole;
}

/// Each link through which \p File is reached, and the name that it gives it.
std::vector<std::pair<StringRef, std::string>>
Project::linksTo(StringRef File) const {
  std::vector<std::pair<StringRef, std::string>> Ways;
  whole();
  for (StringRef Target = File; !Target.empty(); Target = parent_path(Target))
    for (const StringRef Link : LinksByTarget.lookup(Target))
      Ways.emplace_back(Link, (Link + File.drop_front(Target.size())).str());
  return Ways;
}

std::vector<std::string> Project::namesOf(StringRef File) const {
  std::vector<std::string> Names{File.str()};
  append_range(Names, make_second_range(linksTo(File)));
  return Names;
}

/// Whether a glob names \p Path, or a folder around it that is under \p From.
bool Project::excludes(StringRef Path, StringRef From) const {
  // The names of the folders around the project say nothing of its files.
  StringRef Top = Repository;
  if (!isUnder(Path, Top)) {
    Top = Path;
    for (const std::string &Root : Roots)
      Top = commonFolder(Top, Root);
  }
  if (isUnder(Path, Here) && isUnder(Here, Top))
    Top = Here;
  bool Excluded = false;
  for (; isUnder(Path, From) && !isUnder(Here, Path); Path = parent_path(Path))
    for (const Exclusion &Glob : Exclusions)
      if (Glob.names(Path, Top)) {
        UsedGlobs.insert(Glob.text());
        Excluded = true;
      }
  return Excluded;
}

bool Project::isExcluded(StringRef Path) const {
  return !Exclusions.empty() &&
         (excludes(Path, "/") || any_of(linksTo(Path), [&](const auto &Way) {
            return excludes(Way.second, Way.first);
          }));
}

std::vector<StringRef> Project::idleExclusions() const {
  std::vector<StringRef> Idle;
  if (UsedGlobs.size() == Exclusions.size())
    return Idle;
  for (const std::string &File : files())
    excludes(File, "/");
  for (const std::string &Link : make_first_range(whole().Links))
    excludes(Link, "/");
  for (const Omission &Passed : whole().PassedOver)
    excludes(Passed.File, "/");
  for (const Exclusion &Glob : Exclusions)
    if (UsedGlobs.count(Glob.text()) == 0 && !sys::fs::exists(Glob.text()))
      Idle.push_back(Glob.text());
  return Idle;
}

Project::Origin Project::originOf(StringRef Path) const {
  Origin Found = Origin::Outside;
  for (; !Path.empty(); Path = parent_path(Path)) {
    if (Roots.count(Path.str()) != 0 || Named.count(Path.str()) != 0)
      return Origin::Own;
    if (Guests.count(Path.str()) != 0)
      Found = Origin::Guest;
    if (!Folders.isBuildFolder(Path))
      continue;
    // The project may itself lie in the build folder of another.
    const bool IsOuter = !Roots.empty() && all_of(Roots, [&](StringRef Root) {
      return isUnder(Root, Path);
    });
    return Found == Origin::Guest || IsOuter ? Found : Origin::Fetched;
  }
  return Found;
}

bool Project::isFetched(StringRef Path) const {
  return originOf(Path) == Origin::Fetched;
}

bool Project::isOutside(StringRef Path) const {
  return originOf(Path) == Origin::Outside;
}

std::optional<Omission> Project::omissionOf(StringRef File) const {
  if (isExcluded(File))
    return Omission{File.str(), "excluded", /*IsExpected=*/true};
  if (const auto Why = Aside.find(File); Why != Aside.end())
    return Why->second;
  const Origin From = originOf(File);
  if (From == Origin::Own || From == Origin::Guest)
    return std::nullopt;
  // A link to a file makes it one of the project's, wherever it lies.
  if (any_of(linksTo(File), [&](const auto &Way) {
        return Way.first == Way.second && !isExcluded(Way.first);
      }))
    return std::nullopt;
  return Omission{File.str(), From == Origin::Fetched
                                  ? "fetched or generated by the build"
                                  : "outside the project"};
}

bool Project::shows(const Finding &Found) const {
  const StringRef File = Found.Head.At.File;
  return owns(File) || (Aside.contains(File) && !isExcluded(File) &&
                        any_of(Found.Notes, [&](const Message &Note) {
                          return Note.Line != 0 && owns(Note.At.File);
                        }));
}

std::string Project::protectionOf(StringRef File) const {
  if (const auto Why = Aside.find(File); Why != Aside.end())
    return Why->second.Reason;
  if (originOf(File) != Origin::Own || isExcluded(File))
    return "excluded or outside the project";
  if (!Exclusions.empty() && any_of(namesOf(File), [&](StringRef Name) {
        return excludes(Name, "/");
      }))
    return "linked from an excluded folder";
  return "";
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
