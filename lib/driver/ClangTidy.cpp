#include "lib/driver/ClangTidy.h"
#include "lib/driver/Export.h"
#include "lib/driver/Linter.h"
#include "lib/driver/Plugin.h"
#include "lib/driver/project/Config.h"
#include "lib/driver/project/Plan.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

/// A command line of clang-tidy's, taken apart.
struct TidyRequest {
  Settings Asked;
  /// The options that clang-tidy gets as they are.
  std::vector<std::string> Passed;
  /// A whole command that compiles the file, in place of a database.
  std::vector<std::string> Compilation;
  /// Whether to run that command once clang-tidy has succeeded.
  bool Compiles = false;
  /// Whether clang-tidy is only to print something.
  bool IsQuery = false;
  bool WantsHelp = false;
  bool ExportsFixes = false;
};

/// A folder that is gone, with all in it, at the end of its scope.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder() {
    if (!Path.empty())
      std::ignore = sys::fs::remove_directories(Path);
  }

  Error create() {
    SmallString<128> Made;
    if (const auto Failed = sys::fs::createUniqueDirectory("thrust-tidy", Made))
      return createFileError("a temporary folder", Failed);
    Path = realPath(Made);
    return Error::success();
  }
  const std::string &path() const { return Path; }

private:
  std::string Path;
};

} // namespace

static constexpr StringLiteral TidyUsage =
    R"(USAGE: thrust-clang-tidy [OPTIONS] [PATH...] [-- NVCC_FLAGS]
       thrust-clang-tidy [OPTIONS] --launch COMPILER ARGUMENTS...

Runs stock clang-tidy with the thrust-tidy plugin. It finds the sources, their
flags and the CUDA toolkit as thrust-tidy does, and fails with status 2 if the
plugin does not load.

  --cuda-path=<dir>  The CUDA toolkit to use
  --exclude=<glob>   Leave out these sources or folders
  --launch           Lint the source of the command that follows, then run it;
                     for CMAKE_CUDA_COMPILER_LAUNCHER

The other options, and the exit status, are clang-tidy's:

)";

/// The options whose value may be the next word.
static constexpr StringLiteral TidyValueOptions[] = {"checks",
                                                     "config",
                                                     "config-file",
                                                     "cuda-path",
                                                     "exclude",
                                                     "exclude-header-filter",
                                                     "export-fixes",
                                                     "extra-arg",
                                                     "extra-arg-before",
                                                     "format-style",
                                                     "header-filter",
                                                     "line-filter",
                                                     "load",
                                                     "p",
                                                     "removed-arg",
                                                     "store-check-profile",
                                                     "vfsoverlay",
                                                     "warnings-as-errors"};

static constexpr StringLiteral TidyQueries[] = {
    "dump-config", "explain-config", "list-checks", "verify-config", "version"};

/// Takes the words after "--" or "--launch".
static Error takeTail(ArrayRef<std::string> Words, TidyRequest &Request) {
  const bool NamesCompiler = !Words.empty() &&
                             !StringRef(Words.front()).starts_with("-") &&
                             !StringRef(Words.front()).starts_with("@");
  if (Request.Compiles && !NamesCompiler)
    return createStringError("--launch needs a compiler's command after it");
  if (NamesCompiler) {
    Request.Compilation = Words;
  } else {
    Request.Asked.HasFlags = true;
    append_range(Request.Asked.Flags, Words);
  }
  return Error::success();
}

static Error takeTidyOption(StringRef Name, StringRef Value,
                            TidyRequest &Request) {
  Settings &Asked = Request.Asked;
  if (Name == "p")
    Asked.BuildPath = Value;
  else if (Name == "checks")
    Asked.Checks += (Asked.Checks.empty() ? "" : ",") + Value.str();
  else if (Name == "cuda-path")
    Asked.ToolkitRoot = Value;
  else if (Name == "exclude")
    Asked.Excluded.push_back(Value.str());
  else
    Request.Passed.push_back(("--" + Name + "=" + Value).str());
  Request.ExportsFixes |= Name == "export-fixes";
  if (Name == "config")
    Asked.Config = Value;
  if (Name != "config-file")
    return Error::success();
  Error Failed = readText(Value).moveInto(Asked.Config);
  Asked.Config += '\n';
  return Failed;
}

static Expected<TidyRequest> parseRequest(ArrayRef<std::string> Words) {
  TidyRequest Request;
  for (size_t I = 0; I < Words.size(); ++I) {
    const StringRef Word = Words[I];
    if (Word == "--" || Word == "--launch") {
      Request.Compiles = Word != "--";
      if (Error Failed = takeTail(Words.drop_front(I + 1), Request))
        return Failed;
      break;
    }
    auto [Name, Value] = Word.ltrim('-').split('=');
    if (!Word.starts_with("-") || Word == "-") {
      Request.Asked.Paths.push_back(Word.str());
    } else if (!is_contained(TidyValueOptions, Name)) {
      Request.IsQuery |= is_contained(TidyQueries, Name);
      Request.WantsHelp |= Name == "h" || Name == "help";
      Request.Passed.push_back(Word.str());
    } else if (!Word.contains('=') && I + 1 == Words.size()) {
      return createStringError(Word + " needs a value");
    } else if (Error Failed = takeTidyOption(
                   Name, Word.contains('=') ? Value : StringRef(Words[++I]),
                   Request)) {
      return Failed;
    }
  }
  return Request;
}

static Expected<int> execute(ArrayRef<std::string> Line) {
  const ErrorOr<std::string> Program = sys::findProgramByName(Line.front());
  if (!Program)
    return createFileError(Line.front(), Program.getError());
  std::string Complaint;
  const int Status = sys::ExecuteAndWait(
      *Program, std::vector<StringRef>(Line.begin(), Line.end()), std::nullopt,
      {}, /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Complaint);
  if (Status < 0)
    return createStringError("'" + *Program + "' failed: " + Complaint);
  return Status;
}

/// Runs clang-tidy with the user's other checks, and those of ours that are
/// \p Enabled.
static Expected<int> runTidy(const TidyRequest &Request, StringRef Enabled,
                             ArrayRef<std::string> More) {
  std::vector<std::string> Line{clangTidyPath(), "--load=" + pluginPath(),
                                "--checks=" + StringRef(Request.Asked.Checks +
                                                        ",-cuda-*,-thrust-*," +
                                                        Enabled.str())
                                                  .trim(',')
                                                  .str()};
  append_range(Line, concat<const std::string>(Request.Passed, More));
  return execute(Line);
}

static Expected<int> answerQuery(const TidyRequest &Request) {
  const Settings &Asked = Request.Asked;
  const std::string Path = Asked.Paths.empty() ? "-" : Asked.Paths.front();
  auto Chosen = configFor(folderOf(realPath(Path)), Asked.Checks, Asked.Config);
  if (!Chosen)
    return Chosen.takeError();
  return runTidy(Request, *Chosen->Checks, {Path, "--"});
}

/// Makes a database in \p Folder of the request's one command.
static Error adoptCompilation(TidyRequest &Request, StringRef Folder) {
  const std::vector<std::string> &Line = Request.Compilation;
  Settings &Asked = Request.Asked;
  // CMake names the source after -c, whatever its extension.
  for (const auto [Before, Word] : zip(Line, drop_begin(Line)))
    if (Request.Compiles && !is_contained(Asked.Paths, Word) &&
        sys::fs::is_regular_file(Word) &&
        (Before == "-c" || Before == "-dc" || isSource(Word)))
      Asked.Paths.push_back(Word);
  if (Asked.Paths.empty())
    return createStringError("the command for '" + Line.front() +
                             "' names no source to lint");
  json::Array Entries;
  for (const std::string &File : Asked.Paths)
    Entries.push_back(
        json::Object{{"directory", jsonText(realPath("."))},
                     {"file", jsonText(File)},
                     {"arguments", json::Array(map_range(Line, jsonText))}});
  Asked.BuildPath = joinPath(Folder, "compile_commands.json");
  return writeFile(Asked.BuildPath,
                   formatv("{0}", json::Value(std::move(Entries))));
}

/// The sources, and the headers that the user named.
static Expected<std::vector<Unit>> unitsToTidy(Plan &Planned) {
  if (Error Failed = Planned.prepare())
    return Failed;
  const Selection &Chosen = Planned.selection();
  if (!Chosen.Unreadable.empty())
    return createStringError(shortPath(Chosen.Unreadable.front().File) + ": " +
                             Chosen.Unreadable.front().Reason.Text);
  Expected<std::vector<Unit>> Units = Planned.sources();
  if (!Units)
    return Units;
  std::vector<std::string> Named = Planned.included();
  erase_if(Named,
           [&](const std::string &File) { return !Chosen.Named.count(File); });
  Expected<std::vector<Unit>> Headers = Planned.unitsOf(Named);
  if (!Headers)
    return Headers;
  append_range(*Units, *Headers);
  printOmissions(Chosen.LeftOut, /*Verbose=*/false);
  if (Units->empty() && Chosen.Arguments.empty())
    return createStringError("found no CUDA sources to analyse");
  return Units;
}

static Expected<int> tidySources(TidyRequest &Request) {
  ScratchFolder Scratch;
  if (Error Failed = Scratch.create())
    return Failed;
  if (!Request.Compilation.empty())
    if (Error Failed = adoptCompilation(Request, Scratch.path() + "/given"))
      return Failed;
  Plan Planned(Request.Asked);
  std::vector<Unit> Units;
  if (Error Failed = unitsToTidy(Planned).moveInto(Units))
    return Failed;
  if (Error Failed = writeExport(Planned, Units, Scratch.path()).takeError())
    return Failed;
  // A run of clang-tidy takes one list of checks, and folders may differ.
  std::map<StringRef, SetVector<StringRef>> FilesByChecks;
  for (const Unit &Each : Units)
    FilesByChecks[*Each.Options.Checks].insert(Each.Cmd.File);
  if (Request.ExportsFixes && FilesByChecks.size() > 1)
    return createStringError("--export-fixes needs the same checks for all "
                             "files; name one folder at a time");
  int Worst = 0;
  for (const auto &[Checks, Files] : FilesByChecks) {
    std::vector<std::string> More{"-p=" + Scratch.path()};
    for (const StringRef File : Files)
      More.push_back(File.str());
    Expected<int> Status = runTidy(Request, Checks, More);
    if (!Status)
      return Status;
    Worst = std::max(Worst, *Status);
  }
  return Worst;
}

static Expected<int> tidy(ArrayRef<std::string> Words) {
  Expected<TidyRequest> Request = parseRequest(Words);
  if (!Request)
    return Request.takeError();
  if (Request->WantsHelp) {
    (outs() << TidyUsage).flush();
    return execute({clangTidyPath(), "--help"});
  }
  if (Error Failed = provePluginLoads())
    return Failed;
  if (Request->IsQuery)
    return answerQuery(*Request);
  Expected<int> Status = tidySources(*Request);
  if (!Status || *Status != 0 || !Request->Compiles)
    return Status;
  return execute(Request->Compilation);
}

int clangTidyMain(int Count, const char **Arguments) {
  Expected<int> Status =
      tidy(std::vector<std::string>(Arguments + 1, Arguments + Count));
  if (Status)
    return *Status;
  printError(toString(Status.takeError()));
  return static_cast<int>(ExitStatus::Failure);
}

} // namespace thrust_tidy
