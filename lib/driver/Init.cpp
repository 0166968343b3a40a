#include "lib/driver/Init.h"
#include "lib/driver/Build.h"
#include "lib/driver/project/Config.h"
#include "lib/driver/project/Database.h"
#include "lib/driver/project/Selection.h"
#include "lib/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

static constexpr StringLiteral ConfigName = ".clang-tidy";
static constexpr StringLiteral BaselineName = ".thrust-tidy-baseline";

static constexpr StringLiteral ConfigOpening =
    R"(# Read by thrust-tidy, thrust-clang-tidy and thrust-clangd.
# `thrust-tidy --list-checks` names the checks; `--explain=NAME` describes one.
Checks:
  - cuda-*
  - thrust-*
  # These are off by default. Delete a line to turn one on.
)";

static constexpr StringLiteral ConfigClosing = R"(
# The checks that fail a run. Add ',-NAME' to make one advisory.
WarningsAsErrors: 'cuda-*,thrust-*'

# Headers that are not yours to repair.
# ExcludeHeaderFilterRegex: /third_party/

# Flags that the build does not give.
# ExtraArgs: [-DUSE_GPU]

# CheckOptions:
#   # Your own allocators, where the analysis cannot see their bodies.
#   MemoryFunctions: |
#     pool::take(bytes) -> alloc-device
#     pool::give(free-device)
#   # For GPUs that can read pageable host memory: HMM, Grace Hopper.
#   PageableMemoryAccess: true
)";

static bool isTaken(const Twine &Path) {
  return sys::fs::exists(Path) || sys::fs::is_symlink_file(Path);
}

static void say(const Twine &Text) { outs() << printable(Text.str()) << '\n'; }

/// \p Word as a shell reads it back.
static std::string shellWord(StringRef Word) {
  if (!Word.empty() && all_of(Word, [](char C) {
        return isAlnum(C) || StringRef("+,-./:=@_").contains(C);
      }))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

/// Says where the flags come from. Returns the command with which CI gets them,
/// if that is known.
static std::string describeBuild(const Settings &Asked) {
  const std::string Database = !Asked.BuildPath.empty()
                                   ? realPath(Asked.BuildPath)
                               : Asked.HasFlags ? ""
                                                : usualDatabase(Asked);
  const auto Configure = [](StringRef Source, StringRef Build) {
    return "cmake -S " + shellWord(Source) + " -B " + shellWord(Build) +
           " -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
  };
  if (Database.empty()) {
    say("There is no compile_commands.json, so the flags are inferred.");
    if (!Asked.HasFlags && sys::fs::exists("CMakeLists.txt"))
      say("For the build's own flags, first run: " + Configure(".", "build"));
    return "";
  }
  say("The flags come from '" + shortPath(Database) + "'.");
  const std::string Build = folderOf(Database), Here = realPath(".");
  const auto Near = [&](const std::string &Path) {
    return Path == Here ? "." : shortPath(Path);
  };
  if (const std::string Source = sourceFolderOf(Build); !Source.empty())
    return Configure(Near(Source), Near(Build));
  if (sys::fs::exists(Build + "/meson-info"))
    return "meson setup " + shellWord(Near(Build));
  return "";
}

/// The project's configuration for the current folder; empty if it has none.
static std::string existingConfig() {
  const std::string Here = realPath("."), Repository = repositoryAround(Here);
  for (StringRef Folder = Here;
       !Folder.empty() && (Repository.empty() || isUnder(Folder, Repository));
       Folder = sys::path::parent_path(Folder))
    if (std::string Path = joinPath(Folder, ConfigName);
        Folder == Here ? isTaken(Path) : !readFileOrEmpty(Path).empty())
      return Path;
  return "";
}

static Error writeConfig() {
  Doubts Unheard;
  const std::vector<std::string> Usual = enabledChecks("", "", Unheard);
  std::string Text = ConfigOpening.str();
  for (const std::string &Name : checkNames())
    if (!is_contained(Usual, Name))
      Text += "  - -" + Name + "\n";
  return writeFile(ConfigName, Text + ConfigClosing);
}

static void printGate(const std::string &Configure, bool HasBaseline,
                      ArrayRef<std::string> Words) {
  const auto PrintCommands = [&](StringRef Indent, StringRef Options) {
    if (!Configure.empty())
      say(Indent + Configure);
    std::string Line = ("thrust-tidy" + Options).str();
    if (HasBaseline)
      Line += " --baseline=" + BaselineName.str();
    for (const std::string &Word : Words)
      Line += " " + shellWord(Word);
    say(Indent + Line);
  };
  const std::string Root = rootAround(realPath("."));
  if (sys::fs::exists(Root + "/.github")) {
    outs() << "\nCommit that, and add this step to a workflow:\n\n"
              "      - run: |\n";
    PrintCommands("          ", " --format=github");
  } else if (sys::fs::exists(Root + "/.gitlab-ci.yml")) {
    outs() << "\nCommit that, and add this job to .gitlab-ci.yml:\n\n"
              "thrust-tidy:\n  script: |\n";
    PrintCommands("    ", " --format=gitlab --output=gl-code-quality.json");
    outs() << "  artifacts:\n    when: always\n    reports:\n"
              "      codequality: gl-code-quality.json\n";
  } else {
    outs() << "\nCommit that, and run this in CI:\n\n";
    PrintCommands("    ", "");
  }
  outs() << "\nTo get thrust-tidy onto a runner, see\n";
  say(manualAddress() + "/integrations.md");
}

Expected<ExitStatus> initialise(Settings Asked, ArrayRef<std::string> Words) {
  const std::string Configure = describeBuild(Asked);
  outs().flush();
  Asked.Baseline = BaselineName;
  Asked.WriteBaseline = !isTaken(BaselineName);
  Asked.SkipEmptyBaseline = true;
  // The baseline must be made with the configuration that the gate will read.
  const std::string Kept = existingConfig();
  if (Error Failed = Kept.empty() ? writeConfig() : Error::success())
    return Failed;
  FileRemover Undo(ConfigName, /*deleteIt=*/Kept.empty());
  Expected<ExitStatus> Status = lint(Asked);
  if (!Status)
    return Status;
  Undo.releaseFile();
  if (Kept.empty())
    say("Wrote '" + ConfigName + "'.");
  else
    say("Kept '" + shortPath(Kept) + "'.");
  const bool HasBaseline = isTaken(BaselineName);
  if (!Asked.WriteBaseline)
    say("Kept '" + BaselineName + "'.");
  else if (HasBaseline)
    say("Wrote '" + BaselineName +
        "', which accepts today's findings. Run without it to see them.");
  printGate(Configure, HasBaseline, Words);
  if (*Status == ExitStatus::Failure)
    outs() << "\nThat gate fails until the files that were not fully analysed "
              "get their flags,\nor it has --exclude or --allow-partial.\n";
  return Status;
}

} // namespace thrust_tidy
