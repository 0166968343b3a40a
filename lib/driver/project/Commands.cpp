#include "lib/driver/project/Commands.h"
#include "lib/driver/command/Translator.h"
#include "lib/driver/project/Inference.h"
#include "lib/driver/project/Torch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

Adjustments Adjustments::of(const clang::tidy::ClangTidyOptions &Options) {
  const std::vector<std::string> None;
  Adjustments Extra{Options.ExtraArgsBefore.value_or(None),
                    Options.ExtraArgs.value_or(None)};
#if LLVM_VERSION_MAJOR >= 22
  Extra.Removed = Options.RemovedArgs.value_or(None);
#endif
  return Extra;
}

/// Whether the command says so, whatever the file's name is.
static bool compilesAsCuda(const DatabaseEntry &Entry) {
  std::set<std::string> Unknown;
  const std::optional<Command> Cmd = expectedToOptional(
      translate(Entry.File + ".cpp", Entry.Line, Entry.Folder, Unknown));
  return !Cmd || Cmd->Lang == Language::Cuda;
}

Error Commands::load(StringRef Database) {
  Expected<std::vector<DatabaseEntry>> All = readDatabase(Database);
  if (!All)
    return All.takeError();
  for (DatabaseEntry &Entry : *All)
    if (isSource(Entry.File) || isHeader(Entry.File) || compilesAsCuda(Entry))
      add(std::move(Entry));
    else if (Scanner.mayUseCuda(Entry.File) && sys::fs::exists(Entry.File))
      Foreign.push_back(Entry.File);
  return Error::success();
}

void Commands::add(DatabaseEntry Entry) {
  Listings[realPath(Entry.File)].insert(Entry.File);
  Entries[Entry.File].push_back(std::move(Entry));
}

std::vector<std::string> Commands::listingsOf(const std::string &File) const {
  if (knows(File))
    return {File};
  const auto Found = Listings.find(realPath(File));
  if (Found == Listings.end())
    return {};
  return {Found->second.begin(), Found->second.end()};
}

std::vector<std::string> Commands::files() const {
  std::vector<std::string> Files;
  append_range(Files, make_first_range(Entries));
  return Files;
}

Expected<Command> Commands::read(const DatabaseEntry &Entry,
                                 const Adjustments &Extra) {
  std::vector<std::string> Line = Entry.Line;
  erase_if(Line,
           [&](StringRef Word) { return is_contained(Extra.Removed, Word); });
  // The first option follows the compiler and any launcher.
  Line.insert(find_if(Line,
                      [](StringRef Word) {
                        return Word.starts_with("-") || Word.starts_with("@");
                      }),
              Extra.Before.begin(), Extra.Before.end());
  append_range(Line, Extra.After);
  return translate(Entry.File, Line, Entry.Folder, Unknown);
}

/// The command of the most similar file in the database, or a plain one.
Expected<Command> Commands::borrow(const std::string &File,
                                   const Adjustments &Extra) {
  const Language Lang = inferLanguage(File);
  const auto Likeness = [&](const auto &Known) {
    return std::pair(languageOf(Known.first) == Lang,
                     affinity(Known.first, File));
  };
  const DatabaseEntry Plain =
      (Entries.empty() && !Asked.HasFlags ? extensionCommandOf(File)
                                          : std::nullopt)
          .value_or(DatabaseEntry{File, realPath("."), {"nvcc"}});
  const DatabaseEntry &Model =
      Entries.empty() ? Plain
                      : max_element(Entries, [&](const auto &A, const auto &B) {
                          return Likeness(A) < Likeness(B);
                        })->second.front();
  Command Cmd;
  if (Error Failed = read(Model, Extra).moveInto(Cmd))
    return Failed;
  // nvcc's default is C++17 whatever the host code uses, and Thrust needs it.
  if (&Model != &Plain && Cmd.Lang != Lang &&
      !StringRef(Cmd.Standard).contains("++2"))
    Cmd.Standard.clear();
  Cmd.Nvcc |= Cmd.Lang != Language::Cuda;
  Cmd.File = File;
  Cmd.Lang = Lang;
  if (Lang == Language::Cuda)
    Cmd.Macros.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
  return Cmd;
}

Error Commands::complete(Command &Cmd) {
  if (Error Failed = addFlags(Cmd, Asked.Flags, realPath("."), Unknown))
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
  treatTorchAsLibrary(Cmd);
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
                                            const Adjustments &Extra) {
  std::vector<Command> Distinct;
  if (!knows(File)) {
    Command &Cmd = Distinct.emplace_back();
    if (Error Failed = borrow(File, Extra).moveInto(Cmd))
      return Failed;
    if (Error Failed = complete(Cmd))
      return Failed;
    inferFolders(Cmd, Own, Scanner);
    return Distinct;
  }
  for (const DatabaseEntry &Entry : Entries[File]) {
    Command Cmd;
    if (Error Failed = read(Entry, Extra).moveInto(Cmd))
      return Failed;
    if (Error Failed = complete(Cmd))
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
