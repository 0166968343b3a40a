#include "lib/driver/project/Inference.h"
#include "lib/driver/Build.h"
#include "lib/driver/project/Torch.h"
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

/// Whether the compiler finds \p Name with no help.
static bool isSystemHeader(StringRef Name) {
  static const std::vector<std::string> Defaults = [] {
    auto Folders = foldersLike("/usr/include", "", "-linux-gnu");
    append_values(Folders, "/usr/include", "/usr/local/include",
                  joinPath(resourceFolder(), "include"));
    return Folders;
  }();
  return holds(Defaults, Name);
}

/// Where Python, PyTorch and some other packages keep their headers.
static std::vector<std::string> packageFolders(ArrayRef<std::string> Prefixes) {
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
  return Folders;
}

/// Those of the active environments, and of the Python on the PATH.
static ArrayRef<std::string> environmentFolders() {
  static const std::vector<std::string> Folders = [] {
    std::vector<std::string> Prefixes;
    for (const char *Variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
      if (const auto Value = sys::Process::GetEnv(Variable))
        Prefixes.push_back(*Value);
    if (const auto Python = sys::findProgramByName("python3"))
      for (const std::string &Path : {*Python, realPath(*Python)})
        Prefixes.push_back(
            sys::path::parent_path(sys::path::parent_path(Path)).str());
    std::vector<std::string> All = packageFolders(Prefixes);
    if (const auto Conda = sys::Process::GetEnv("CONDA_PREFIX"))
      All.push_back(*Conda + "/include");
    return All;
  }();
  return Folders;
}

static ArrayRef<std::string> distributionFolders() {
  static const std::vector<std::string> Folders = [] {
    std::vector<std::string> All = packageFolders({"/usr/local", "/usr"});
    append_range(All,
                 foldersLike("/usr/lib", "", "-linux-gnu", "openmpi/include"));
    return All;
  }();
  return Folders;
}

static bool addLibraryFolder(Command &Cmd, StringRef Name,
                             ArrayRef<std::string> Libraries) {
  const auto *Found = find_if(Libraries, [&](const std::string &Folder) {
    return holds({Folder, Folder + TorchInterface.str()}, Name);
  });
  if (Found == Libraries.end())
    return false;
  if (*Found != "/usr/include")
    Cmd.SystemFolders.push_back(*Found);
  // PyTorch's headers include its C++ interface and Python's own header.
  if (const std::string Api = *Found + TorchInterface.str();
      sys::fs::is_directory(Api)) {
    Cmd.SystemFolders.push_back(Api);
    addExtensionMacros(Cmd);
  }
  if (holds(*Found, "pybind11") && !holds(Cmd.SystemFolders, "Python.h") &&
      !addLibraryFolder(Cmd, "Python.h", environmentFolders()))
    addLibraryFolder(Cmd, "Python.h", distributionFolders());
  return true;
}

/// Debian has PyTorch's headers among the system's, but not all that they need.
static bool addDebianTorch(Command &Cmd, StringRef Name) {
  const std::string Root = "/usr/include";
  const std::string Api = Root + TorchInterface.str();
  return is_contained({"torch", "ATen", "c10"}, Name.split('/').first) &&
         sys::fs::is_directory(Api) && !is_contained(Cmd.SystemFolders, Api) &&
         addLibraryFolder(Cmd, Name, Root);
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
    if (Name.find_first_of("./") == StringRef::npos ||
        holds(libraryFoldersOf(Cmd), Name) || holds(Cmd.IncludeFolders, Name))
      return false;
    // A build in an environment takes its packages before the system's.
    if (isSystemHeader(Name))
      return Name.contains('/') &&
             (addLibraryFolder(Cmd, Name, environmentFolders()) ||
              addDebianTorch(Cmd, Name));
    return addProjectFolder(Cmd, Header, Own) ||
           addLibraryFolder(Cmd, Name, environmentFolders()) ||
           addLibraryFolder(Cmd, Name, distributionFolders()) ||
           addDebianTorch(Cmd, Name);
  };
  while (any_of(Scanner.reach(Cmd).Outside, AddsFolder))
    ;
}

} // namespace thrust_tidy
