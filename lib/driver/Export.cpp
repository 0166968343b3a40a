#include "lib/driver/Export.h"
#include "lib/driver/parse/Chevrons.h"
#include "lib/driver/project/Plan.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace thrust_tidy {

/// Adds to \p Files a copy of each source of \p Cmd that has spaced chevrons,
/// and returns the flags that make Clang read the copies.
static std::vector<std::string> remapLaunches(const Command &Cmd, Plan &Planned,
                                              const std::string &Support,
                                              Overlay &Files) {
  std::vector<std::string> Flags;
  for (const std::string &File : Planned.scanner().reach(Cmd).Files) {
    const std::optional<std::string> Joined =
        joinChevrons(readFileOrEmpty(File));
    if (!Joined)
      continue;
    const std::string Copy = Support + "/launches" + File + ".joined";
    if (Files.emplace(Copy, *Joined).second)
      printNote("clang-tidy will read a copy of '" + shortPath(File) +
                "' with its '<< <' joined; export again when it changes");
    append_values(Flags, "-Xclang", "-remap-file", "-Xclang",
                  File + ";" + Copy);
  }
  return Flags;
}

Error exportDatabase(const Settings &Asked, StringRef Folder) {
  Plan Planned(Asked);
  if (Error Failed = Planned.prepare())
    return Failed;
  Expected<std::vector<Unit>> Units = Planned.sources();
  if (!Units)
    return Units.takeError();
  if (Units->empty())
    return createStringError("found no CUDA sources to export");
  const std::string Root = realPath(Folder);
  const std::string Path = joinPath(Root, "compile_commands.json");
  const std::string Support = joinPath(Root, "thrust-tidy");
  if (sys::fs::exists(Path) &&
      !StringRef(readFileOrEmpty(Path)).contains("/thrust-tidy/fallback"))
    return createStringError("'" + shortPath(Path) +
                             "' is not an earlier export; name another folder");
  Overlay Files = supportFiles(Support);
  json::Array Entries;
  for (const Unit &Each : *Units) {
    std::vector<std::string> Line =
        clangArguments(Each.Cmd, Side::Host, Support);
    const auto Remaps = remapLaunches(Each.Cmd, Planned, Support, Files);
    Line.insert(Line.begin() + 1, Remaps.begin(), Remaps.end());
    for (const std::string &Word : Line)
      if (!json::isUTF8(Word))
        return createStringError("JSON cannot hold '" + Word +
                                 "', which is not UTF-8");
    Entries.push_back(json::Object{
        {"directory", Root}, {"file", Each.Cmd.File}, {"arguments", Line}});
  }
  Files[Path] = formatv("{0:2}\n", json::Value(std::move(Entries)));
  for (const auto &[File, Contents] : Files)
    if (Error Failed = writeFile(File, Contents))
      return Failed;
  printNote("wrote " + counted(Units->size(), "command") + " to '" +
            shortPath(Path) + "'");
  return Error::success();
}

} // namespace thrust_tidy
