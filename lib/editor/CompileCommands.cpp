#include "lib/editor/CompileCommands.h"
#include "lib/driver/cache/Inputs.h"
#include "lib/driver/command/Launchers.h"
#include "lib/driver/command/Support.h"
#include "lib/driver/command/Translator.h"
#include "lib/driver/parse/SourceView.h"
#include "lib/driver/project/Commands.h"
#include "lib/driver/project/Config.h"
#include "clang/Basic/DiagnosticIDs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace llvm;
using clang::tooling::CompileCommand;

namespace thrust_tidy {
namespace {

using Words = std::vector<std::string>;

/// All that a translation depends on.
struct Request {
  CompileCommand Given;
  /// Where to look for the file if clangd has only guessed.
  std::string Database;
  Adjustments Extra;
  /// Of the file and the database.
  std::pair<uint64_t, uint64_t> Stamps;

  bool operator==(const Request &Other) const {
    return std::tie(Given, Database, Extra, Stamps) ==
           std::tie(Other.Given, Other.Database, Other.Extra, Other.Stamps);
  }
};

struct Translation {
  Request Asked;
  Words Line;
  std::string Problem;
};

} // namespace

static std::mutex Lock;
/// By clangd's name for the file.
static StringMap<Translation> Translations;
static Overlay SupportFiles;

static bool isGuess(const CompileCommand &Given) {
  return !Given.Heuristic.empty();
}

/// Whether clangd has changed the command of another file.
static bool isBorrowed(const CompileCommand &Given) {
  return StringRef(Given.Heuristic).starts_with("inferred from");
}

static bool hasCompiler(const CompileCommand &Given, StringRef Name) {
  return any_of(Given.CommandLine, [&](StringRef Word) {
    return !Word.starts_with("-") && sys::path::filename(Word) == Name;
  });
}

static bool usesNvcc(const CompileCommand &Given) {
  return findCompiler(Given.CommandLine).Kind != CompilerKind::Host;
}

static bool isCuda(const CompileCommand &Given, StringRef File) {
  const Words &Line = Given.CommandLine;
  return File.ends_with_insensitive(".cu") ||
         File.ends_with_insensitive(".cuh") || usesNvcc(Given) ||
         is_contained(Line, "-xcuda") ||
         StringRef(join(Line, " ")).contains(" -x cuda ");
}

/// The checks know a library by its being in system headers.
static void markToolkitAsSystem(CompileCommand &Given, StringRef File) {
  std::set<std::string> Unknown;
  const std::optional<Command> Cmd = expectedToOptional(
      translate(File, Given.CommandLine, Given.Directory, Unknown));
  if (!Cmd)
    return;
  for (const std::string &Folder : Cmd->IncludeFolders)
    if (holdsCccl(Folder) || sys::fs::exists(Folder + "/cuda_runtime.h"))
      Given.CommandLine.insert(Given.CommandLine.begin() + 1,
                               "-isystem" + Folder);
}

/// The database behind a guess, or one in a folder that clangd does not search.
static std::string databaseFor(const CompileCommand &Guess, StringRef File) {
  const StringRef Folder = sys::path::parent_path(File);
  const std::string Found =
      isBorrowed(Guess) ? findDatabase(realPath(Guess.Directory), "/") : "";
  return Found.empty() ? findDatabase(Folder, rootAround(Folder)) : Found;
}

/// clangd's guesses know nothing of nvcc's options, so the linter guesses anew.
static Expected<Command> commandFor(Request Asked, const std::string &File) {
  const Settings Defaults;
  Project Own;
  Own.addNamed(File);
  IncludeScanner Scanner;
  Commands Known(Defaults, Own, Scanner);
  if (!Asked.Database.empty())
    if (Error Failed = Known.load(Asked.Database))
      return Failed;
  Words Line = Asked.Given.CommandLine;
  // A compile_flags.txt names no compiler.
  if (hasCompiler(Asked.Given, "clang-tool")) {
    Line.front() = "nvcc";
    Line.insert(Line.begin() + 1, "--extended-lambda");
  }
  if (!isGuess(Asked.Given))
    Known.add({File, Asked.Given.Directory, Line});
  else if (!isBorrowed(Asked.Given))
    append_range(Asked.Extra.After, drop_begin(Line));
  Expected<std::vector<Command>> Ways = Known.of(File, Asked.Extra);
  if (!Ways)
    return Ways.takeError();
  return Ways->front();
}

/// Makes warnings of the errors that nvcc and GCC do not have.
static Words leniencyFlags() {
  clang::DiagnosticIDs Known;
  std::vector<clang::diag::kind> All;
  clang::DiagnosticIDs::getAllDiagnostics(clang::diag::Flavor::WarningOrError,
                                          All);
  std::set<std::string> Flags;
  for (const clang::diag::kind Each : All)
    if (const StringRef Group = Known.getWarningOptionForDiag(Each);
        !Group.empty() && Known.isDefaultMappingAsError(Each))
      Flags.insert("-Wno-error=" + Group.str());
  return {Flags.begin(), Flags.end()};
}

/// Unlike the linter, an editor shows the compiler's warnings.
static Words editorLine(const Command &Cmd, const CompileCommand &Given) {
  static const Words Leniency = leniencyFlags();
  Words Line = clangArguments(Cmd, Side::Host, VirtualFolder);
  erase(Line, "-Wno-everything");
  if (!usesNvcc(Given))
    copy_if(Given.CommandLine, std::back_inserter(Line),
            [](StringRef Word) { return Word.starts_with("-W"); });
  append_range(Line, Leniency);
  if (isHeader(Cmd.File))
    Line.emplace_back("-Wno-pragma-once-outside-header");
  return Line;
}

static Translation translation(const Request &Asked, StringRef File) {
  Expected<Command> Cmd = commandFor(Asked, entryPath(File));
  if (!Cmd)
    return {Asked, Asked.Given.CommandLine, toString(Cmd.takeError())};
  // The editor may know the file by a link.
  Cmd->File = File;
  {
    const std::lock_guard Held(Lock);
    SupportFiles.merge(supportFiles(*Cmd, VirtualFolder));
  }
  return {Asked, editorLine(*Cmd, Asked.Given)};
}

void adaptCommand(CompileCommand &Given, StringRef File) {
  const std::string Real = realPath(File);
  const bool Cuda = isCuda(Given, File);
  if (!Cuda && !(isGuess(Given) && IncludeScanner().reach({Real}).MentionsCuda))
    return markToolkitAsSystem(Given, File);

  Request Asked{Given, isGuess(Given) ? databaseFor(Given, Real) : ""};
  Asked.Stamps = {stampOf(Real), stampOf(Asked.Database)};
  clang::tidy::ClangTidyOptions Options;
  const std::string Complaint = toString(
      configFor(sys::path::parent_path(Real), "", "").moveInto(Options));
  Asked.Extra = Adjustments::of(Options);

  std::unique_lock Held(Lock);
  Translation Result = Translations.lookup(File);
  Held.unlock();
  if (!(Result.Asked == Asked) || !Result.Problem.empty())
    Result = translation(Asked, File);
  if (Result.Problem.empty())
    Result.Problem = Complaint;
  // A file that only speaks of CUDA may need no toolkit.
  if (!Cuda)
    Result.Problem.clear();
  Given.CommandLine = Result.Line;
  Held.lock();
  Translations[File] = std::move(Result);
}

Overlay supportFilesInUse() {
  const std::lock_guard Held(Lock);
  return SupportFiles;
}

std::string setUpProblem(StringRef File) {
  const std::lock_guard Held(Lock);
  return Translations.lookup(File).Problem;
}

} // namespace thrust_tidy
