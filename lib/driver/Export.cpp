#include "lib/driver/Export.h"
#include "lib/driver/cache/CacheStore.h"
#include "lib/driver/command/Support.h"
#include "lib/driver/parse/Chevrons.h"
#include "lib/driver/project/Plan.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace thrust_tidy {

/// A header that stops the parse unless \p Current has the bytes of \p Old. A
/// fix would otherwise land on the source at the offsets of its copy.
static std::string freshnessTest(StringRef Current, StringRef Old,
                                 size_t Size) {
  constexpr const char *Text = R"(#pragma clang system_header
#if __has_embed("{0}" clang::offset({2} - 1)) != __STDC_EMBED_FOUND__ || \
    __has_embed("{0}" clang::offset({2})) != __STDC_EMBED_EMPTY__
#error {3}
// Too deep a nesting ends the parse, so not even --fix-errors finds an edit.
#define THRUST_TIDY_TIMES_8(x) x x x x x x x x
THRUST_TIDY_TIMES_8(THRUST_TIDY_TIMES_8(THRUST_TIDY_TIMES_8(
    THRUST_TIDY_TIMES_8(extern "C" {{))))
#else
namespace __thrust_tidy_{4} {{
constexpr unsigned char __current[] = {{
#embed "{0}"
};
constexpr unsigned char __old[] = {{
#embed "{1}"
};
static_assert(__builtin_memcmp(__current, __old, {2}) == 0, {3});
}
#endif
)";
  return formatv(Text, Current, Old, Size,
                 "\"a source with '<< <' has changed; run thrust-tidy "
                 "--export-compdb again\"",
                 keyOf(Current));
}

/// Adds to \p Files a copy of each source of \p Cmd that has spaced chevrons,
/// and returns the flags that make Clang read the copies.
static std::vector<std::string> remapLaunches(const Command &Cmd, Plan &Planned,
                                              const std::string &Support,
                                              Overlay &Files,
                                              std::set<std::string> &Copied) {
  std::vector<std::string> Flags;
  if (Cmd.Lang != Language::Cuda)
    return Flags;
  for (const std::string &File : Planned.scanner().reach(Cmd).Files) {
    const std::string Text = readFileOrEmpty(File);
    const std::optional<std::string> Joined = joinChevrons(Text);
    if (!Joined)
      continue;
    const std::string Stem = Support + "/launches" + File;
    const std::string Copy = Stem + ".joined";
    // Only this name gives the source as it is on disk.
    const std::string Current = Stem + ".current";
    Copied.insert(File);
    Files[Copy] = *Joined;
    Files[Stem + ".old"] = Text;
    Files[Stem + ".test"] = freshnessTest(Current, Stem + ".old", Text.size());
    append_values(Flags, "-Xclang", "-remap-file", "-Xclang",
                  (Twine(Current) + ";" + File).str(), "-Xclang", "-remap-file",
                  "-Xclang", (Twine(File) + ";" + Copy).str(), "-include",
                  Stem + ".test");
  }
  return Flags;
}

Expected<std::set<std::string>> writeExport(Plan &Planned, ArrayRef<Unit> Units,
                                            StringRef Root) {
  const std::string Support = joinPath(Root, "thrust-tidy");
  std::set<std::string> Copied;
  Overlay Files;
  json::Array Entries;
  for (const Unit &Each : Units) {
    Files.merge(supportFiles(Each.Cmd, Support));
    std::vector<std::string> Line =
        clangArguments(Each.Cmd, Side::Host, Support);
    const auto Remaps =
        remapLaunches(Each.Cmd, Planned, Support, Files, Copied);
    Line.insert(Line.begin() + 1, Remaps.begin(), Remaps.end());
    for (const std::string &Word : Line)
      if (!json::isUTF8(Word))
        return createStringError("JSON cannot hold '" + Word +
                                 "', which is not UTF-8");
    Entries.push_back(json::Object{
        {"directory", Root}, {"file", Each.Cmd.File}, {"arguments", Line}});
  }
  Files[joinPath(Root, "compile_commands.json")] =
      formatv("{0:2}\n", json::Value(std::move(Entries)));
  for (const auto &[File, Contents] : Files)
    if (Error Failed = writeFile(File, Contents))
      return Failed;
  return Copied;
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
  if (sys::fs::exists(Path) &&
      !StringRef(readFileOrEmpty(Path)).contains("/thrust-tidy/fallback"))
    return createStringError("'" + shortPath(Path) +
                             "' is not an earlier export; name another folder");
  Expected<std::set<std::string>> Copied = writeExport(Planned, *Units, Root);
  if (!Copied)
    return Copied.takeError();
  for (const std::string &File : *Copied)
    printNote("clang-tidy will read a copy of '" + shortPath(File) +
              "' with its '<< <' joined; export again when it changes");
  printNote("wrote " + counted(Units->size(), "command") + " to '" +
            shortPath(Path) + "'");
  return Error::success();
}

} // namespace thrust_tidy
