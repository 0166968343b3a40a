#include "lib/driver/gate/Changes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

/// What git prints. If it fails, the error is its first complaint.
static Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Words) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Streams[2];
  FileRemover Removers[2];
  for (const auto &[Path, Remover] : zip_equal(Streams, Removers)) {
    if (const auto Failed = sys::fs::createTemporaryFile("git", "txt", Path))
      return createFileError("a temporary file", Failed);
    Remover.setFile(Path);
  }
  std::vector<StringRef> Line{"git", "-C", Folder};
  append_range(Line, Words);
  if (sys::ExecuteAndWait(*Program, Line, std::nullopt,
                          {"", Streams[0].str(), Streams[1].str()}) == 0)
    return readFile(Streams[0]);
  const std::string Complaint = readFileOrEmpty(Streams[1]);
  return createStringError(
      "git " + Words.front() + ": " +
      (Complaint.empty() ? "failed" : StringRef(Complaint).split('\n').first));
}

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
  return is_contained<StringRef>({"CMakeLists.txt", "CMakePresets.json",
                                  "Makefile", "makefile", "GNUmakefile",
                                  "meson.build", "meson.options",
                                  "meson_options.txt", "BUILD", "setup.py",
                                  "compile_commands.json"},
                                 sys::path::filename(Path)) ||
         is_contained<StringRef>(
             {".cmake", ".mk", ".in", ".rsp", ".bazel", ".bzl"},
             sys::path::extension(Path));
}

std::string ChangeSet::affectingAll(const Project &Own,
                                    StringRef Baseline) const {
  for (const std::string &Path : Paths)
    if ((!Baseline.empty() && Path == realPath(Baseline)) ||
        (isBuildFile(Path) && !Own.isFetched(Path)))
      return Path;
  return "";
}

bool ChangeSet::affects(const Unit &Subject, const Closure &Reached) const {
  const auto IsDeleted = [&](StringRef Path) {
    return Deleted.contains(sys::path::filename(Path));
  };
  // A deleted header may have hidden the one that is found now.
  const auto Differs = [&](const std::string &File) {
    return Paths.count(File) != 0 ||
           (File != Subject.Cmd.File && IsDeleted(File)) ||
           any_of(Folders, [&](StringRef Each) { return isUnder(File, Each); });
  };
  // The scan does not enter libraries, which a repository may hold too.
  const auto HoldsChange = [&](const std::string &Folder) {
    const std::string Real = realPath(Folder);
    const auto Inside = Paths.lower_bound(Real + "/");
    return (Inside != Paths.end() && isUnder(*Inside, Real)) ||
           any_of(Folders, [&](StringRef Each) { return isUnder(Real, Each); });
  };
  return (Reached.Opaque && !Paths.empty()) || any_of(Reached.Files, Differs) ||
         any_of(Reached.Outside,
                [&](const Inclusion &Each) { return IsDeleted(Each.Name); }) ||
         any_of(Subject.Cmd.SystemFolders, HoldsChange) ||
         any_of(Subject.Cmd.IncludeFolders, [&](const std::string &Folder) {
           return HoldsChange(Folder) && holdsCccl(Folder);
         });
}

} // namespace thrust_tidy
