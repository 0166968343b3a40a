#include "lib/driver/CommandLine.h"
#include "lib/driver/Build.h"
#include "lib/driver/Doctor.h"
#include "lib/driver/Export.h"
#include "lib/driver/Files.h"
#include "lib/driver/Init.h"
#include "lib/driver/Linter.h"
#include "lib/driver/command/Options.h"
#include "lib/driver/gate/Advisory.h"
#include "lib/driver/gate/Suppressions.h"
#include "lib/driver/link/Shard.h"
#include "lib/driver/project/Config.h"
#include "lib/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace thrust_tidy {

namespace {

struct Options {
  cl::OptionCategory Input{"What to analyse"};
  cl::list<std::string> Paths{cl::Positional, cl::cat(Input),
                              cl::desc("[PATH...] [-- COMPILER_FLAGS]")};
  cl::opt<std::string> BuildPath{
      "p", cl::cat(Input), cl::value_desc("dir"),
      cl::desc("The folder with compile_commands.json")};
  cl::opt<std::string> CudaPath{"cuda-path", cl::cat(Input),
                                cl::value_desc("dir"),
                                cl::desc("The CUDA toolkit to use")};
  cl::list<std::string> Exclude{
      "exclude", cl::cat(Input), cl::value_desc("glob"),
      cl::desc("Neither report nor edit these files or folders")};
  cl::opt<std::string> ChangedSince{
      "changed-since", cl::cat(Input), cl::value_desc("ref"),
      cl::desc("Only what the changes since a git commit can affect")};
  cl::opt<bool> NoCrossFile{
      "no-cross-file", cl::cat(Input),
      cl::desc("Analyse each translation unit on its own")};
  cl::list<std::string> Checks{
      "checks", cl::cat(Input), cl::value_desc("globs"),
      cl::desc("Turn checks on or, with '-', off, after .clang-tidy")};
  cl::opt<std::string> Config{"config", cl::cat(Input), cl::value_desc("yaml"),
                              cl::desc("Use this instead of .clang-tidy")};

  cl::opt<std::string> ConfigFile{"config-file", cl::cat(Input),
                                  cl::value_desc("file"),
                                  cl::desc("The same, from a file")};

  cl::OptionCategory Fixing{"Fixes"};
  cl::opt<bool> Fix{"fix", cl::cat(Fixing), cl::desc("Write the safe fixes")};
  cl::opt<bool> Diff{"diff", cl::cat(Fixing),
                     cl::desc("Print the fixes as a patch; write nothing")};
  cl::opt<bool> UnsafeFixes{
      "unsafe-fixes", cl::cat(Fixing),
      cl::desc("Also fixes that add a transfer or make a choice")};

  cl::OptionCategory Failing{"What fails"};
  cl::opt<std::string> Baseline{
      "baseline", cl::cat(Failing), cl::value_desc("file"),
      cl::desc("Hide the findings that this baseline lists")};
  cl::opt<std::string> WriteBaseline{
      "write-baseline", cl::cat(Failing), cl::value_desc("file"),
      cl::desc("Accept the present findings and list them here")};
  cl::list<std::string> WarningsAsErrors{
      "warnings-as-errors", cl::cat(Failing), cl::value_desc("globs"),
      cl::desc("The checks that fail; '-' makes one advisory")};
  cl::opt<Severity> UnusedNoLint{
      "unused-nolint",
      cl::cat(Failing),
      cl::init(Severity::Warning),
      cl::value_desc("level"),
      cl::desc("For a NOLINT that suppresses nothing"),
      cl::values(clEnumValN(Severity::Warning, "warn", "Report it (default)"),
                 clEnumValN(Severity::Error, "error", "Report it and fail"),
                 clEnumValN(Severity::Off, "off", "Say nothing"))};
  cl::opt<bool> AllowPartial{
      "allow-partial", cl::cat(Failing),
      cl::desc("Do not fail for files that were not fully analysed")};

  cl::OptionCategory Output{"Report"};
  cl::opt<Format> ReportFormat{
      "format",
      cl::cat(Output),
      cl::init(Format::Text),
      cl::value_desc("name"),
      cl::desc("The report's format"),
      cl::values(
          clEnumValN(Format::Pretty, "pretty",
                     "With paths and fixes (default on a terminal)"),
          clEnumValN(Format::Text, "text",
                     "As a compiler's (default elsewhere)"),
          clEnumValN(Format::Html, "html", "One page for a browser"),
          clEnumValN(Format::Json, "json", "For scripts"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0, for code scanning"),
          clEnumValN(Format::GitHub, "github", "Annotations in GitHub Actions"),
          clEnumValN(Format::GitLab, "gitlab",
                     "A GitLab Code Quality report"))};
  cl::opt<std::string> OutputFile{
      "output", cl::cat(Output), cl::value_desc("file"),
      cl::desc("Write the report here, and still print the text")};
  cl::opt<bool> Statistics{
      "statistics", cl::cat(Output),
      cl::desc("Print only the number of findings of each check")};
  cl::opt<bool> Verbose{"verbose", cl::cat(Output),
                        cl::desc("Say how each file was parsed")};

  cl::OptionCategory Inspection{"Looking into the analysis"};
  cl::opt<std::string> Why{
      "why", cl::cat(Inspection), cl::value_desc("file:line"),
      cl::desc("Say what is known of each pointer on this line")};
  cl::opt<Stage> Dump{
      "dump", cl::cat(Inspection), cl::init(Stage::None),
      cl::desc("Print a stage of the analysis"),
      cl::values(clEnumValN(Stage::Facts, "ir", "the facts of each function"),
                 clEnumValN(Stage::Summaries, "summaries",
                            "what each function does to its callers' memory"))};
  cl::opt<std::string> TimeTrace{
      "time-trace", cl::cat(Inspection), cl::value_desc("folder"),
      cl::desc("Write a time trace of each parse and link here")};

  cl::OptionCategory Resources{"Resources"};
  cl::opt<unsigned> Jobs{
      "j", cl::cat(Resources), cl::Prefix, cl::value_desc("n"),
      cl::desc("Files at once (default: one for each core)")};
  cl::alias LongJobs{"jobs", cl::cat(Resources), cl::aliasopt(Jobs),
                     cl::desc("The same as -j")};
  cl::opt<unsigned> Timeout{
      "timeout", cl::cat(Resources), cl::init(300), cl::value_desc("seconds"),
      cl::desc("Time for one file; 0 for no limit (default: 300)")};
  cl::opt<unsigned> MaxMemory{
      "max-memory", cl::cat(Resources), cl::init(8192), cl::value_desc("MB"),
      cl::desc("Memory for one file; 0 for no limit (default: 8192)")};
  cl::opt<std::string> CacheDir{
      "cache-dir", cl::cat(Resources), cl::value_desc("dir"),
      cl::desc("The cache's folder (default: ~/.cache/thrust-tidy)")};
  cl::opt<unsigned> CacheSize{
      "cache-size", cl::cat(Resources), cl::init(2048), cl::value_desc("MB"),
      cl::desc("The cache's limit; 0 for none (default: 2048)")};
  cl::opt<bool> NoCache{"no-cache", cl::cat(Resources),
                        cl::desc("Neither read nor write the cache")};

  cl::opt<std::string> Shard{
      "shard", cl::cat(Resources), cl::value_desc("i/n"),
      cl::desc("Only fill the cache with part i of n, from 1/n to n/n")};

  cl::OptionCategory Modes{"Instead of analysing"};
  cl::opt<bool> Init{
      "init", cl::cat(Modes),
      cl::desc("Write a .clang-tidy and a baseline, and print lines for CI")};
  cl::opt<bool> ListChecks{"list-checks", cl::cat(Modes),
                           cl::desc("List the checks and which are on")};
  cl::opt<std::string> Explain{"explain", cl::cat(Modes),
                               cl::value_desc("check"),
                               cl::desc("Print the manual's page on a check")};
  cl::opt<bool> Doctor{"doctor", cl::cat(Modes),
                       cl::desc("Print the set-up, and what is wrong with it")};
  cl::opt<std::string> Export{
      "export-compdb", cl::cat(Modes), cl::value_desc("dir"),
      cl::desc("Write a compilation database for stock clang-tidy")};

  // LLVM's own -h would take "--header-filter" for a plea for help, and
  // succeed.
  cl::opt<bool> Help{"h", cl::Hidden, cl::ValueDisallowed};

  Error validate() const;
  void noteIdleOptions() const;
  bool hasReportFile() const {
    return !OutputFile.empty() && OutputFile != "-";
  }
  Format screenFormat() const;
  Settings settings() const;
};

} // namespace

static constexpr const char *Overview =
    "finds and repairs memory bugs and races in CUDA and Thrust code\n\n"
    "With no PATH, it analyses the project in the current folder.\n"
    "Exit status: 0 clean, 1 findings remain, 2 bad usage or a file not fully "
    "analysed.\n";

/// Zeros if \p Text is no valid part.
static std::pair<unsigned, unsigned> parseShard(StringRef Text) {
  const auto [Part, Whole] = Text.split('/');
  unsigned Index = 0, Count = 0;
  if (!to_integer(Part, Index, 10) || !to_integer(Whole, Count, 10) ||
      Index == 0 || Index > Count)
    return {};
  return {Index, Count};
}

/// The line is 0 if \p Text is no valid place.
static std::pair<std::string, unsigned> parsePlace(StringRef Text) {
  const auto [File, Line] = Text.rsplit(':');
  unsigned Number = 0;
  return {File.str(),
          !File.empty() && to_integer(Line, Number, 10) ? Number : 0};
}

Error Options::validate() const {
  if (Shard.getNumOccurrences() != 0 && parseShard(Shard).first == 0)
    return createStringError("--shard takes I/N, with I from 1 to N, not '" +
                             Shard + "'");
  if (Why.getNumOccurrences() != 0 && parsePlace(Why).second == 0)
    return createStringError("--why takes FILE:LINE, not '" + Why + "'");
  // An empty value is most often a variable that the script did not set.
  for (const auto *Named : {&BuildPath, &ConfigFile, &ChangedSince, &Baseline,
                            &WriteBaseline, &OutputFile, &Export, &TimeTrace})
    if (Named->getNumOccurrences() != 0 && Named->empty())
      return createStringError((Named == &BuildPath ? "-" : "--") +
                               Named->ArgStr + " has an empty value");
  using Rivals = std::vector<const cl::Option *>;
  for (Rivals Used :
       {Rivals{&Baseline, &WriteBaseline}, Rivals{&Diff, &WriteBaseline},
        Rivals{&Shard, &NoCache}, Rivals{&Shard, &Fix}, Rivals{&Shard, &Diff},
        Rivals{&Shard, &WriteBaseline}, Rivals{&Shard, &OutputFile},
        Rivals{&Config, &ConfigFile}, Rivals{&Statistics, &Diff},
        Rivals{&Init, &Baseline, &WriteBaseline}, Rivals{&Init, &Fix},
        Rivals{&Init, &Diff}, Rivals{&Init, &Shard},
        Rivals{&Init, &ChangedSince}, Rivals{&Init, &ReportFormat},
        Rivals{&Init, &OutputFile},
        Rivals{&Init, &ListChecks, &Explain, &Doctor, &Export, &Why, &Dump}}) {
    erase_if(Used, [](const cl::Option *Each) {
      return Each->getNumOccurrences() == 0;
    });
    if (Used.size() > 1)
      return createStringError("--" + Used[0]->ArgStr +
                               " cannot be used with --" + Used[1]->ArgStr);
  }
  if ((Diff || Statistics) && ReportFormat != Format::Text && !hasReportFile())
    return createStringError(
        "--" + (Diff ? Diff : Statistics).ArgStr +
        " takes standard output, so --format needs --output");
  Doubts Noted;
  if (Error Failed =
          vetGlobs(join(WarningsAsErrors, ","), "--warnings-as-errors",
                   /*IsShared=*/false, Noted))
    return Failed;
  for_each(Noted, printNote);
  return Error::success();
}

void Options::noteIdleOptions() const {
  using List = std::vector<const cl::Option *>;
  const auto Overrule = [](const List &Winners, const List &Losers) {
    for (const cl::Option *Winner : Winners)
      for (const cl::Option *Loser : Losers)
        if (Winner->getNumOccurrences() != 0 && Loser->getNumOccurrences() != 0)
          printNote("--" + Loser->ArgStr + " has no effect with --" +
                    Winner->ArgStr);
  };
  Overrule({&ListChecks, &Explain, &Doctor, &Export, &Why, &Dump},
           {&Fix, &Diff, &Baseline, &WriteBaseline, &ChangedSince, &OutputFile,
            &ReportFormat, &Statistics, &Shard});
  Overrule({&Shard}, {&Baseline, &ChangedSince, &ReportFormat, &Statistics});
  Overrule({&Diff}, {&Fix});
  Overrule({&NoCache}, {&CacheDir, &CacheSize});
  if (UnsafeFixes && !Fix && !Diff)
    printNote("--unsafe-fixes has no effect without --fix or --diff");
}

Format Options::screenFormat() const {
  if (Statistics)
    return Format::Statistics;
  if (ReportFormat.getNumOccurrences() != 0 && !hasReportFile())
    return ReportFormat;
  // An editor that reads the output through a terminal calls that one dumb.
  return !Diff && outs().is_displayed() &&
                 sys::Process::GetEnv("TERM").value_or("dumb") != "dumb"
             ? Format::Pretty
             : Format::Text;
}

Settings Options::settings() const {
  Settings Asked;
  Asked.Paths.assign(Paths.begin(), Paths.end());
  Asked.BuildPath = BuildPath;
  Asked.ToolkitRoot = CudaPath;
  Asked.Excluded.assign(Exclude.begin(), Exclude.end());
  Asked.Checks = join(Checks, ",");
  Asked.Config = Config;
  Asked.Fix = Fix;
  Asked.Diff = Diff;
  Asked.UnsafeFixes = UnsafeFixes;
  Asked.ChangedSince = ChangedSince;
  Asked.CrossFile = !NoCrossFile;
  std::tie(Asked.Shard, Asked.Shards) = parseShard(Shard);
  Asked.AllowPartial = AllowPartial;
  Asked.WarningsAsErrors = join(WarningsAsErrors, ",");
  Asked.UnusedNoLint = UnusedNoLint;
  Asked.WriteBaseline = !WriteBaseline.empty();
  Asked.Baseline = Asked.WriteBaseline ? WriteBaseline : Baseline;
  Asked.ScreenFormat = screenFormat();
  Asked.ReportFormat = ReportFormat;
  if (hasReportFile())
    Asked.Output = OutputFile;
  Asked.Bounds = {Jobs, Timeout, MaxMemory};
  Asked.Verbose = Verbose;
  Asked.Dump = Dump;
  std::tie(Asked.WhyFile, Asked.WhyLine) = parsePlace(Why);
  Asked.TraceFolder = TimeTrace;
  Asked.CacheMegabytes = CacheSize;
  if (SmallString<128> Usual; !NoCache && !CacheDir.empty())
    Asked.CacheFolder = realPath(CacheDir);
  else if (!NoCache && sys::path::cache_directory(Usual))
    Asked.CacheFolder = joinPath(Usual, "thrust-tidy");
  return Asked;
}

static Error listChecks(const Settings &Asked) {
  const std::string Path = Asked.Paths.empty() ? "." : Asked.Paths.front();
  if (const auto Failed = sys::fs::access(Path, sys::fs::AccessMode::Exist))
    return createFileError(Path, Failed);
  Doubts Noted;
  auto Chosen = configFor(realPath(Path), Asked.Checks, Asked.Config, &Noted);
  if (!Chosen)
    return Chosen.takeError();
  for_each(Noted, printNote);
  const StringSet<> Advisory = advisoryChecks(
      Chosen->WarningsAsErrors.value_or(""), Asked.WarningsAsErrors);
  for (const std::string &Name : checkNames()) {
    outs() << Name;
    if (!is_contained(split(*Chosen->Checks, ','), Name))
      outs() << " (off)";
    else if (Advisory.contains(Name))
      outs() << " (advisory)";
    outs() << '\n';
  }
  return Error::success();
}

static Error explain(StringRef Check) {
  const StringRef Page =
      Check == UnusedNoLint ? unusedNoLintPage() : checkPage(Check);
  if (Page.empty())
    return createStringError("no check is named '" + Check +
                             "'; see --list-checks");
  outs() << Page;
  return Error::success();
}

static Expected<ExitStatus> run(const Options &Given, Settings &Asked,
                                std::vector<std::string> Words) {
  const auto Finished = [](Error Failed) -> Expected<ExitStatus> {
    if (Failed)
      return Failed;
    return ExitStatus::Clean;
  };
  if (Error Failed = Given.validate())
    return Failed;
  Given.noteIdleOptions();
  if (!Given.ConfigFile.empty()) {
    if (Error Failed = readText(Given.ConfigFile).moveInto(Asked.Config))
      return Failed;
    // Even an empty file stands in for .clang-tidy.
    Asked.Config += '\n';
  }
  if (Given.Help) {
    cl::PrintHelpMessage(/*Hidden=*/false, /*Categorized=*/true);
    return ExitStatus::Clean;
  }
  if (Given.Init) {
    erase_if(Words, [](StringRef Word) {
      return Word == "--init" || Word == "-init";
    });
    return initialise(Asked, Words);
  }
  if (Given.ListChecks)
    return Finished(listChecks(Asked));
  if (Given.Explain.getNumOccurrences() != 0)
    return Finished(explain(Given.Explain));
  if (Given.Export.getNumOccurrences() != 0)
    return Finished(exportDatabase(Asked, Given.Export));
  if (Asked.WhyLine != 0 && Asked.Paths.empty())
    Asked.Paths = {Asked.WhyFile};
  if (Asked.Shards != 0 && !Asked.inspects())
    return Finished(fillShard(Asked));
  return Given.Doctor ? doctor(Asked) : lint(Asked);
}

/// Sorts the \p Words after "--" into flags and paths. pre-commit puts the
/// files last, whatever comes before them.
static void takeFlags(ArrayRef<std::string> Words, Settings &Asked) {
  Effect Last = Effect::Ignore;
  while (!Words.empty()) {
    const ArrayRef<std::string> Before = Words;
    const StringRef Word = Words.front();
    // A folder after an option that nobody knows may be its value.
    const bool IsPath =
        !Word.starts_with("-") && !Word.starts_with("@") &&
        (isSource(Word) || isHeader(Word) ||
         (Last != Effect::Unknown && sys::fs::is_directory(Word)));
    Last = takeOption(Words, /*Nvcc=*/true).What;
    append_range(IsPath ? Asked.Paths : Asked.Flags,
                 Before.drop_back(Words.size()));
  }
}

static ExitStatus runCommandLine(int Count, const char **Arguments) {
  Options Given;
  cl::HideUnrelatedOptions({&Given.Input, &Given.Fixing, &Given.Failing,
                            &Given.Output, &Given.Resources, &Given.Modes,
                            &Given.Inspection});
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "thrust-tidy " << toolVersion()
       << " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  const char **End = Arguments + Count;
  const char **Dashes = std::find(Arguments, End, StringRef("--"));
  if (!cl::ParseCommandLineOptions(Dashes - Arguments, Arguments, Overview,
                                   &errs()))
    return ExitStatus::Failure;
  Settings Asked = Given.settings();
  Asked.HasFlags = Dashes != End;
  if (Asked.HasFlags)
    takeFlags(std::vector<std::string>(Dashes + 1, End), Asked);
  Expected<ExitStatus> Status = run(Given, Asked, {Arguments + 1, End});
  outs().flush();
  if (Status && outs().has_error())
    Status = createFileError("standard output", outs().error());
  outs().clear_error();
  if (Status)
    return *Status;
  printError(toString(Status.takeError()));
  return ExitStatus::Failure;
}

/// LLVM's own handlers exit with 1, which means that findings remain, or abort.
[[noreturn]] static void giveUp(void * /*Data*/, const char *Reason,
                                bool /*WantsDump*/) {
  errs() << "thrust-tidy: error: " << Reason << '\n';
  std::_Exit(static_cast<int>(ExitStatus::Failure));
}

int linterMain(int Count, const char **Arguments) {
  // A file that grows too large is an error to report, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // A closed stream must stay unwritable, and not lend its number to a file.
  for (const int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (::fcntl(Stream, F_GETFD) < 0)
      ::open("/dev/null", O_RDONLY);
  install_fatal_error_handler(giveUp);
  if (!sys::Process::GetEnv("NO_COLOR").value_or("").empty())
    WithColor::setAutoDetectFunction([](const raw_ostream &) { return false; });
  const ExitStatus Status = runCommandLine(Count, Arguments);
  errs().clear_error();
  return static_cast<int>(Status);
}

} // namespace thrust_tidy
