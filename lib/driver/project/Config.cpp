#include "lib/driver/project/Config.h"
#include "clang-tidy/GlobList.h"
#include "lib/driver/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace llvm;
using namespace clang::tidy;

namespace thrust_tidy {

ClangTidyCheckFactories checkFactories() {
  ClangTidyCheckFactories Factories;
  for (const auto &Entry : ClangTidyModuleRegistry::entries())
    if (Entry.getName() == "thrust-tidy")
      Entry.instantiate()->addCheckFactories(Factories);
  return Factories;
}

std::vector<std::string> checkNames() {
  std::vector<std::string> Names;
  for (const auto &Factory : checkFactories())
    Names.push_back(Factory.getKey().str());
  sort(Names);
  return Names;
}

Expected<bool> namesOurChecks(StringRef Globs, const Twine &Origin) {
  const std::vector<std::string> Names = checkNames();
  const GlobList List(Globs);
  bool Any = false;
  for (const auto &Glob : List.getItems()) {
    const bool Matches =
        any_of(Names, [&](StringRef Name) { return Glob.Regex.match(Name); });
    if (!Matches && Glob.IsPositive &&
        (Glob.Text.starts_with("cuda-") || Glob.Text.starts_with("thrust-")))
      return createStringError(Origin + ": '" + Glob.Text +
                               "' matches no check; see --list-checks");
    Any |= Matches && (Glob.IsPositive || Glob.Text != "*");
  }
  return Any;
}

static Expected<ClangTidyOptions> readConfig(StringRef Folder);

/// Reads \p Text and what it inherits from \p Parent. clang-tidy's own reader
/// would go on after a broken file.
static Expected<ClangTidyOptions> parseConfig(StringRef Text, StringRef Origin,
                                              StringRef Parent) {
  std::string Complaint;
  ErrorOr<ClangTidyOptions> Own = parseConfigurationWithDiags(
      {Text, Origin}, [&](const SMDiagnostic &Said) {
        if (Complaint.empty())
          Complaint =
              (":" + Twine(Said.getLineNo()) + ": " + Said.getMessage()).str();
      });
  if (!Own)
    return createStringError("broken configuration: " + Origin + Complaint);
  if (Error Failed =
          namesOurChecks(Own->Checks.value_or(""), Origin).takeError())
    return Failed;
  if (!Own->InheritParentConfig.value_or(false))
    return *Own;
  Expected<ClangTidyOptions> Inherited = readConfig(Parent);
  if (Inherited)
    Inherited->mergeWith(*Own, Parent.size() + 1);
  return Inherited;
}

/// Reads the nearest .clang-tidy.
static Expected<ClangTidyOptions> readConfig(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = joinPath(Folder, ".clang-tidy");
    if (!sys::fs::exists(Path))
      continue;
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return Text.takeError();
    return parseConfig(*Text, Path, sys::path::parent_path(Folder));
  }
  return ClangTidyOptions();
}

Expected<ClangTidyOptions> configFor(StringRef Folder, StringRef Globs,
                                     StringRef Given) {
  if (Error Failed = namesOurChecks(Globs, "--checks").takeError())
    return Failed;
  Expected<ClangTidyOptions> Options =
      Given.empty() ? readConfig(Folder)
                    : parseConfig(Given, "--config", Folder);
  if (!Options)
    return Options;
  std::string All = "*,-*-perf-*,";
  const std::string Configured = Options->Checks.value_or("");
  if (cantFail(namesOurChecks(Configured, "")))
    All += Configured + ",";
  All += Globs;
  const GlobList Filter(All);
  std::vector<std::string> Enabled = checkNames();
  erase_if(Enabled, [&](StringRef Name) { return !Filter.contains(Name); });
  Options->Checks = join(Enabled, ",");
  return Options;
}

} // namespace thrust_tidy
