#include "lib/driver/project/Commands.h"
#include "lib/driver/command/Translator.h"
#include "lib/driver/project/Inference.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

Error Commands::load(StringRef Database) {
  Expected<std::vector<DatabaseEntry>> All = readDatabase(Database);
  if (!All)
    return All.takeError();
  for (DatabaseEntry &Entry : *All)
    if (isSource(Entry.File) || isHeader(Entry.File))
      Entries[Entry.File].push_back(std::move(Entry));
  return Error::success();
}

std::vector<std::string> Commands::files() const {
  std::vector<std::string> Files;
  append_range(Files, make_first_range(Entries));
  return Files;
}

/// The command of the most similar file in the database, or a plain one.
Expected<Command> Commands::borrow(const std::string &File) {
  const Language Lang = inferLanguage(File);
  const auto Likeness = [&](const auto &Known) {
    return std::pair(languageOf(Known.first) == Lang,
                     affinity(Known.first, File));
  };
  Command Cmd;
  if (!Entries.empty()) {
    const DatabaseEntry &Nearest =
        max_element(Entries, [&](const auto &A, const auto &B) {
          return Likeness(A) < Likeness(B);
        })->second.front();
    if (Error Failed =
            translate(Nearest.File, Nearest.Line, Nearest.Folder, Unknown)
                .moveInto(Cmd))
      return Failed;
  }
  // nvcc's default is C++17 whatever the host code uses, and Thrust needs it.
  if (Cmd.Lang != Lang && !StringRef(Cmd.Standard).contains("++2"))
    Cmd.Standard.clear();
  Cmd.Nvcc |= Cmd.Lang != Language::Cuda;
  Cmd.File = File;
  Cmd.Lang = Lang;
  if (Lang == Language::Cuda)
    Cmd.Macros.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
  return Cmd;
}

Error Commands::complete(Command &Cmd, ArrayRef<std::string> Extra) {
  const std::string Here = realPath(".");
  for (const ArrayRef<std::string> Flags : {Extra, ArrayRef(Asked.Flags)})
    if (Error Failed = addFlags(Cmd, Flags, Here, Unknown))
      return Failed;
  for (const std::string &Folder :
       concat<std::string>(Cmd.IncludeFolders, Cmd.SystemFolders))
    if (Cmd.ToolkitRoot.empty() && sys::fs::exists(Folder + "/cuda_runtime.h"))
      Cmd.ToolkitRoot = sys::path::parent_path(Folder);
  if (Toolkits.count(Cmd.ToolkitRoot) == 0) {
    // A database may come from a machine whose toolkit is elsewhere.
    const bool UseNamed =
        Asked.ToolkitRoot.empty() && toolkitAt(Cmd.ToolkitRoot).has_value();
    Expected<Toolkit> Kit =
        findToolkit(UseNamed ? Cmd.ToolkitRoot : Asked.ToolkitRoot);
    if (!Kit)
      return Kit.takeError();
    Toolkits[Cmd.ToolkitRoot] = *Kit;
  }
  Cmd.Kit = Toolkits[Cmd.ToolkitRoot];
  // A compiler ignores -I for a folder that it also searches as a system one.
  erase_if(Cmd.SystemFolders, [&](const std::string &Folder) {
    return is_contained(Cmd.Kit.Includes, Folder);
  });
  erase_if(Cmd.IncludeFolders, [&](const std::string &Folder) {
    return is_contained(Cmd.Kit.Includes, Folder) ||
           is_contained(Cmd.SystemFolders, Folder) ||
           Folder == "/usr/include" || Folder == "/usr/local/include";
  });
  return Error::success();
}

/// CMake and Meson give each target a folder of objects, and a Makefile runs in
/// the folder of its own.
static std::string targetOf(const DatabaseEntry &Entry) {
  for (const StringRef Word : Entry.Line)
    for (const StringRef Mark : {".dir/", ".p/"})
      if (Word.ends_with(".o") && Word.contains(Mark))
        return joinPath(Entry.Folder, Word.split(Mark).first);
  return Entry.Folder;
}

Expected<std::vector<Command>> Commands::of(const std::string &File,
                                            ArrayRef<std::string> Extra) {
  std::vector<Command> Distinct;
  if (!knows(File)) {
    Command &Cmd = Distinct.emplace_back();
    if (Error Failed = borrow(File).moveInto(Cmd))
      return Failed;
    if (Error Failed = complete(Cmd, Extra))
      return Failed;
    inferFolders(Cmd, Own, Scanner);
    return Distinct;
  }
  for (const DatabaseEntry &Entry : Entries[File]) {
    Command Cmd;
    if (Error Failed =
            translate(File, Entry.Line, Entry.Folder, Unknown).moveInto(Cmd))
      return Failed;
    if (Error Failed = complete(Cmd, Extra))
      return Failed;
    Cmd.Target = targetOf(Entry);
    const auto Same = find_if(Distinct, [&](const Command &Other) {
      return clangArguments(Other, Side::Host, "") ==
             clangArguments(Cmd, Side::Host, "");
    });
    if (Same == Distinct.end())
      Distinct.push_back(std::move(Cmd));
    else if (Same->Target != Cmd.Target)
      Same->Target.clear();
  }
  return Distinct;
}

} // namespace thrust_tidy
