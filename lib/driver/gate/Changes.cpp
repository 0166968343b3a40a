#include "lib/driver/gate/Changes.h"
#include "lib/driver/project/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

/// The names of the changed files, each with a null character after it.
static Expected<std::string> changedNames(StringRef Ref, StringRef Top) {
  Expected<std::string> Base =
      git(Top, {"merge-base", "--end-of-options", Ref, "HEAD"});
  if (!Base)
    return createStringError("found no commit that '" + Ref +
                             "' shares with HEAD (" +
                             toString(Base.takeError()) +
                             "); a shallow clone must fetch more history");
  Expected<std::string> Edited =
      git(Top, {"diff", "--name-only", "-z", "--no-renames",
                "--ignore-submodules=none", StringRef(*Base).rtrim(), "--"});
  if (!Edited)
    return Edited;
  Expected<std::string> Added =
      git(Top, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Added)
    return Added;
  return *Edited + *Added;
}

Expected<ChangeSet> ChangeSet::since(StringRef Ref, StringRef Folder) {
  Expected<std::string> Line = git(Folder, {"rev-parse", "--show-toplevel"});
  const StringRef Top = Line ? StringRef(*Line).drop_back() : "";
  Expected<std::string> Names =
      Line ? changedNames(Ref, Top) : Line.takeError();
  if (!Names)
    return createStringError("--changed-since: " + toString(Names.takeError()));
  ChangeSet Changes;
  Changes.Repository = realPath(Top);
  for (const StringRef Name : split(*Names, '\0')) {
    if (Name.empty())
      continue;
    const std::string Path = joinPath(Top, Name);
    Changes.Paths.insert(realPath(Path));
    if (sys::path::filename(Path) == ".clang-tidy")
      Changes.Folders.push_back(realPath(sys::path::parent_path(Path)));
    else if (sys::fs::is_directory(Path))
      Changes.Folders.push_back(realPath(Path));
    else if (!sys::fs::exists(Path))
      Changes.Deleted.insert(sys::path::filename(Path));
  }
  return Changes;
}

/// Whether \p Path may decide flags, or the text of a generated header.
static bool isBuildFile(StringRef Path) {
  // These count with any extension, as Makefile.config does.
  static constexpr StringLiteral Stems[] = {"cmakelists",
                                            "cmakepresets",
                                            "cmakeuserpresets",
                                            "makefile",
                                            "gnumakefile",
                                            "make",
                                            "makedefs",
                                            "meson",
                                            "meson_options",
                                            "workspace",
                                            "sconstruct",
                                            "sconscript",
                                            "xmake",
                                            "premake5",
                                            "conanfile",
                                            "vcpkg",
                                            "compile_commands",
                                            "compile_flags"};
  static constexpr StringLiteral Names[] = {
      "BUILD",          "BUCK",     "configure", "setup.py",     "setup.cfg",
      "pyproject.toml", "build.rs", "build.sh",  ".bazelversion"};
  static constexpr StringLiteral Extensions[] = {
      ".cmake", ".cmakein", ".mk",      ".mak",   ".make", ".makefile",
      ".am",    ".ac",      ".m4",      ".in",    ".rsp",  ".bazel",
      ".bzl",   ".bzlmod",  ".bazelrc", ".BUILD", ".wrap", ".ninja"};
  const StringRef Name = sys::path::filename(Path);
  // Makefile.inc is the build's, and workspace.h is not.
  const bool IsCode =
      isSource(Name) || (isHeader(Name) && !Name.ends_with(".inc"));
  return (!IsCode && is_contained(Stems, Name.split('.').first.lower())) ||
         Name.starts_with("Makefile") || is_contained(Names, Name) ||
         is_contained(Extensions, sys::path::extension(Name));
}

std::string ChangeSet::affectingAll(const Project &Own) const {
  const std::set<std::string> Settings = settingsFilesRead();
  for (const std::string &Path : Paths)
    if ((isBuildFile(Path) || (Settings.count(Path) != 0 &&
                               sys::path::filename(Path) != ".clang-tidy")) &&
        !sys::fs::is_directory(Path) && !Own.isFetched(Path))
      return Path;
  return "";
}

bool ChangeSet::affects(const Unit &Subject, const Closure &Reached) const {
  const std::string Main = realPath(Subject.Cmd.File);
  const auto IsDeleted = [&](StringRef Path) {
    return Deleted.contains(sys::path::filename(Path));
  };
  // A deleted header may have hidden the one that is found now.
  const auto Differs = [&](const std::string &File) {
    return Paths.count(File) != 0 || (File != Main && IsDeleted(File)) ||
           any_of(Folders, [&](StringRef Each) { return isUnder(File, Each); });
  };
  // The scan does not enter libraries, which a repository may hold too.
  const auto HoldsChange = [&](const std::string &Folder) {
    const std::string Real = realPath(Folder);
    const auto Inside = Paths.lower_bound(Real + "/");
    return (Inside != Paths.end() && isUnder(*Inside, Real)) ||
           any_of(Folders, [&](StringRef Each) { return isUnder(Real, Each); });
  };
  // The history of one repository says nothing of a source in another.
  return !isUnder(Main, Repository) || (Reached.Opaque && !Paths.empty()) ||
         any_of(Reached.Files, Differs) ||
         any_of(
             Folders,
             [&](StringRef Each) { return isUnder(Subject.Cmd.File, Each); }) ||
         any_of(Reached.Outside,
                [&](const Inclusion &Each) { return IsDeleted(Each.Name); }) ||
         any_of(libraryFoldersOf(Subject.Cmd), HoldsChange) ||
         any_of(Subject.Cmd.IncludeFolders, [&](const std::string &Folder) {
           return HoldsChange(Folder) && holdsCccl(Folder);
         });
}

} // namespace thrust_tidy
