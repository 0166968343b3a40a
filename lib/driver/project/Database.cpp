#include "lib/driver/project/Database.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Translator.h"
#include "lib/driver/project/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

static std::vector<std::string> buildFoldersOf(StringRef Folder) {
  std::vector<std::string> Folders{Folder.str(), joinPath(Folder, "build")};
  for (const std::string &Path : listFolder(Folder))
    if (sys::path::filename(Path).starts_with("build") ||
        sys::path::filename(Path).starts_with("cmake-build"))
      Folders.push_back(Path);
  append_range(Folders, listFolder(Folder + "/build"));
  append_range(Folders, listFolder(Folder + "/out/build"));
  return Folders;
}

std::string findDatabase(StringRef Folder, StringRef Root) {
  for (; isUnder(Folder, Root); Folder = sys::path::parent_path(Folder))
    for (const std::string &Build : buildFoldersOf(Folder))
      if (std::string Path = joinPath(Build, "compile_commands.json");
          sys::fs::is_regular_file(Path) && !holdsExport(Build))
        return Path;
  return "";
}

static bool fromJSON(const json::Value &Value, DatabaseEntry &Entry,
                     json::Path Where) {
  json::ObjectMapper Object(Value, Where);
  std::string Command;
  if (!Object || !Object.map("directory", Entry.Folder) ||
      !Object.map("file", Entry.File) ||
      !Object.mapOptional("arguments", Entry.Line) ||
      (Entry.Line.empty() && !Object.map("command", Command)))
    return false;
  if (Entry.Line.empty())
    Entry.Line = splitCommand(Command);
  return true;
}

Expected<std::vector<DatabaseEntry>> readDatabase(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createStringError("cannot read the compilation database " +
                             toString(Text.takeError()));
  auto Entries = json::parse<std::vector<DatabaseEntry>>(*Text, "entries");
  if (!Entries)
    return createStringError("broken compilation database '" + Path +
                             "': " + toString(Entries.takeError()));
  const std::string Beside = sys::path::parent_path(realPath(Path)).str();
  for (DatabaseEntry &Entry : *Entries) {
    Entry.Folder = joinPath(Beside, Entry.Folder);
    Entry.File = entryPath(joinPath(Entry.Folder, Entry.File));
  }
  return Entries;
}

std::string sourceFolderOf(StringRef Folder) {
  const std::string Cache =
      expectedToOptional(readText(Folder + "/CMakeCache.txt")).value_or("");
  const StringRef Value = StringRef(Cache)
                              .split("\nCMAKE_HOME_DIRECTORY:INTERNAL=")
                              .second.split('\n')
                              .first.rtrim('\r');
  return Value.empty() ? "" : realPath(Value);
}

} // namespace thrust_tidy
