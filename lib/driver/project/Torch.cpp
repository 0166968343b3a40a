#include "lib/driver/project/Torch.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Translator.h"
#include "lib/driver/project/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace thrust_tidy {

/// \p Text without ninja's variables and escapes.
static std::string expandNinja(StringRef Text,
                               const StringMap<std::string> &Variables) {
  std::string Result;
  while (!Text.empty()) {
    const auto [Plain, Rest] = Text.split('$');
    Result += Plain;
    Text = Rest;
    const bool IsBraced = Text.consume_front("{");
    const StringRef Name =
        Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Result += Name.empty() ? Text.take_front().str() : Variables.lookup(Name);
    Text = Text.substr(std::max<size_t>(Name.size() + IsBraced, 1));
  }
  return Result;
}

/// Reads as much of ninja's language as `torch.utils.cpp_extension` writes.
static std::vector<DatabaseEntry> readExtensionBuild(const std::string &Path) {
  std::vector<DatabaseEntry> Entries;
  const std::string Text = sys::fs::is_regular_file(Path) && !isHuge(Path)
                               ? expectedToOptional(readText(Path)).value_or("")
                               : "";
  if (!StringRef(Text).contains("-DTORCH_EXTENSION_NAME="))
    return Entries;
  StringMap<std::string> Variables{{"in", "source"}, {"out", "source.o"}};
  StringMap<StringRef> Rules;
  StringRef Rule;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.rtrim('\r');
    const auto [Name, Value] = Line.split('=');
    if (Line.consume_front("rule ")) {
      Rule = Line.trim();
    } else if (Line.starts_with("build ")) {
      const auto [Used, Source] = Line.rsplit(": ").second.split(' ');
      const std::string Folder = folderOf(Path);
      if (Used.ends_with("compile"))
        Entries.push_back(
            {entryPath(joinPath(Folder, expandNinja(Source, Variables))),
             Folder, splitCommand(expandNinja(Rules.lookup(Used), Variables))});
    } else if (Name.trim() == "command") {
      Rules[Rule] = Value;
    } else if (!Line.starts_with(" ")) {
      std::string Expanded = expandNinja(Value.ltrim(), Variables);
      Variables[Name.trim()] = std::move(Expanded);
    }
  }
  erase_if(Entries, [](const DatabaseEntry &E) { return E.Line.empty(); });
  return Entries;
}

/// The folders from that of \p File up to the root of its project.
static std::vector<std::string> foldersAbove(StringRef File) {
  std::vector<std::string> Folders;
  StringRef Folder = sys::path::parent_path(File);
  for (const std::string Root = rootAround(Folder); isUnder(Folder, Root);
       Folder = sys::path::parent_path(Folder))
    Folders.push_back(Folder.str());
  return Folders;
}

std::optional<DatabaseEntry> extensionCommandOf(const std::string &File) {
  for (const std::string &Folder : foldersAbove(File)) {
    std::vector<std::string> Builds = listFolder(Folder + "/build");
    append_values(Builds, Folder + "/build", Folder);
    std::vector<DatabaseEntry> Entries;
    for (const std::string &Build : Builds)
      append_range(Entries, readExtensionBuild(Build + "/build.ninja"));
    const auto Likeness = [&](const DatabaseEntry &Each) {
      return std::tuple(Each.File == File,
                        languageOf(Each.File) == languageOf(File),
                        affinity(Each.File, File));
    };
    // A copy of a checkout brings along the build of the original.
    erase_if(Entries, [&](const DatabaseEntry &Each) {
      return !isUnder(Each.File, rootAround(Folder));
    });
    if (!Entries.empty())
      return *max_element(Entries, [&](const auto &A, const auto &B) {
        return Likeness(A) < Likeness(B);
      });
  }
  return std::nullopt;
}

void addExtensionMacros(Command &Cmd) {
  if (any_of(Cmd.Macros, [](StringRef Each) {
        return Each.starts_with("-DTORCH_EXTENSION_NAME");
      }))
    return;
  std::vector<std::string> Macros{"-DTORCH_EXTENSION_NAME=extension",
                                  "-DTORCH_API_INCLUDE_EXTENSION_H",
                                  // A build for the CPU lacks that file.
                                  "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE"};
  if (Cmd.Lang == Language::Cuda)
    append_values(Macros, "-D__CUDA_NO_HALF_OPERATORS__",
                  "-D__CUDA_NO_HALF_CONVERSIONS__",
                  "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
                  "-D__CUDA_NO_HALF2_OPERATORS__");
  for (const std::string &Folder : foldersAbove(Cmd.File)) {
    const std::string Script = Folder + "/setup.py";
    if (!sys::fs::is_regular_file(Script))
      continue;
    const std::string Text = expectedToOptional(readText(Script)).value_or("");
    // A script is never run, so its other macros, which may depend on a test,
    // are not known.
    const Regex Known("-U__CUDA_NO_[A-Z0-9_]+|(WITH|USE)_CUDA");
    SmallVector<StringRef> Found;
    for (StringRef Rest = Text; Known.match(Rest, &Found);
         Rest = Rest.drop_front(Found[0].end() - Rest.begin()))
      if (Found[0].starts_with("-") || Found[0].begin() == Text.data() ||
          StringRef("\"'D").contains(Found[0].begin()[-1]))
        Macros.push_back((Found[0].starts_with("-") ? "" : "-D") +
                         Found[0].str());
    break;
  }
  Cmd.Macros.insert(Cmd.Macros.begin(), Macros.begin(), Macros.end());
}

void treatTorchAsLibrary(Command &Cmd) {
  erase_if(Cmd.IncludeFolders, [&](const std::string &Folder) {
    StringRef Root = Folder;
    Root.consume_back(TorchInterface);
    const bool IsTorch = Folder != "/usr/include" &&
                         sys::fs::is_directory(Root + TorchInterface) &&
                         sys::fs::exists(Root + "/ATen/ATen.h");
    if (IsTorch)
      Cmd.SystemFolders.push_back(Folder);
    return IsTorch;
  });
}

} // namespace thrust_tidy
