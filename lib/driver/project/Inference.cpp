#include "lib/driver/project/Inference.h"
#include "lib/driver/Build.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

Language inferLanguage(const std::string &File) {
  const Language ByName = languageOf(File);
  if (ByName != Language::Cxx)
    return ByName;
  const std::string Storage = readFileOrEmpty(File);
  const StringRef Text = Storage;
  return Text.contains("__global__") || Text.contains("<thrust/") ||
                 (Text.contains("<<<") && Text.contains(">>>("))
             ? Language::Cuda
             : ByName;
}

/// The folders Folder/PREFIX*SUFFIX/Rest.
static std::vector<std::string> foldersLike(const Twine &Folder,
                                            StringRef Prefix, StringRef Suffix,
                                            StringRef Rest = "") {
  std::vector<std::string> Found;
  for (const std::string &Path : listFolder(Folder))
    if (sys::path::filename(Path).starts_with(Prefix) &&
        StringRef(Path).ends_with(Suffix))
      Found.push_back(joinPath(Path, Rest));
  return Found;
}

static bool holds(ArrayRef<std::string> Folders, StringRef Name) {
  return any_of(Folders, [&](const std::string &Folder) {
    return sys::fs::exists(Folder + "/" + Name);
  });
}

static bool isSystemHeader(const Command &Cmd, StringRef Name) {
  static const std::vector<std::string> Defaults = [] {
    auto Folders = foldersLike("/usr/include", "", "-linux-gnu");
    append_values(Folders, "/usr/include", "/usr/local/include",
                  joinPath(resourceFolder(), "include"));
    return Folders;
  }();
  return holds(Cmd.Kit.Includes, Name) || holds(Defaults, Name) ||
         holds(Cmd.SystemFolders, Name) || holds(Cmd.IncludeFolders, Name);
}

/// Where Python, PyTorch and some distributions' packages keep their headers.
static std::vector<std::string> libraryFolders() {
  std::vector<std::string> Prefixes;
  for (const char *Variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (const auto Value = sys::Process::GetEnv(Variable))
      Prefixes.push_back(*Value);
  if (const auto Python = sys::findProgramByName("python3"))
    for (const std::string &Path : {*Python, realPath(*Python)})
      Prefixes.push_back(
          sys::path::parent_path(sys::path::parent_path(Path)).str());
  append_values(Prefixes, "/usr/local", "/usr");
  std::vector<std::string> Folders;
  for (const std::string &Prefix : Prefixes) {
    append_range(Folders, foldersLike(Prefix + "/include", "python3", ""));
    for (const std::string &Python :
         foldersLike(Prefix + "/lib", "python3", ""))
      for (const std::string &Packages : foldersLike(Python, "", "-packages"))
        append_values(Folders, Packages + "/torch/include",
                      Packages + "/pybind11/include");
    append_values(Folders, Prefix + "/include/eigen3",
                  Prefix + "/include/opencv4");
  }
  append_range(Folders,
               foldersLike("/usr/lib", "", "-linux-gnu", "openmpi/include"));
  return Folders;
}

static bool addLibraryFolder(Command &Cmd, StringRef Name) {
  static const std::vector<std::string> Libraries = libraryFolders();
  const auto Found = find_if(Libraries, [&](const std::string &Folder) {
    return holds(Folder, Name);
  });
  if (Found == Libraries.end())
    return false;
  Cmd.SystemFolders.push_back(*Found);
  // PyTorch's headers include its C++ interface and Python's own header.
  if (const std::string Api = *Found + "/torch/csrc/api/include";
      sys::fs::is_directory(Api)) {
    Cmd.SystemFolders.push_back(Api);
    Cmd.Macros.insert(Cmd.Macros.begin(), "-DTORCH_EXTENSION_NAME=extension");
  }
  if (holds(*Found, "pybind11") && !holds(Cmd.SystemFolders, "Python.h"))
    addLibraryFolder(Cmd, "Python.h");
  return true;
}

static bool addProjectFolder(Command &Cmd, const Inclusion &Header,
                             const Project &Own) {
  const std::string Tail = "/" + joinPath("", Header.Name);
  StringRef Best;
  for (const StringRef File : Own.filesNamed(sys::path::filename(Tail)))
    if (File.ends_with(Tail) && File != Header.From &&
        (Best.empty() || affinity(File, Cmd.File) > affinity(Best, Cmd.File)))
      Best = File;
  const StringRef Folder = Best.empty() ? "" : Best.drop_back(Tail.size());
  if (Folder.empty() || is_contained(Cmd.IncludeFolders, Folder))
    return false;
  Cmd.IncludeFolders.push_back(Folder.str());
  return true;
}

void inferFolders(Command &Cmd, const Project &Own, IncludeScanner &Scanner) {
  const auto AddsFolder = [&](const Inclusion &Header) {
    const StringRef Name = Header.Name;
    // The headers of the C++ library have no extension and no folder.
    return Name.find_first_of("./") != StringRef::npos &&
           !isSystemHeader(Cmd, Name) &&
           (addProjectFolder(Cmd, Header, Own) || addLibraryFolder(Cmd, Name));
  };
  while (any_of(Scanner.reach(Cmd).Outside, AddsFolder))
    ;
}

} // namespace thrust_tidy
