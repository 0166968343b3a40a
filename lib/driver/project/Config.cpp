#include "lib/driver/project/Config.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "lib/driver/Files.h"
#include "lib/driver/project/HeaderFilter.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace clang::tidy;

namespace thrust_tidy {

/// The keys of CheckOptions that the checks read.
static std::vector<std::string> optionKeys() {
  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), ClangTidyOptions()));
  ClangTidyOptions::OptionMap Stored;
  for (const auto &Factory : checkFactories())
    Factory.getValue()(Factory.getKey(), &Context)->storeOptions(Stored);
  std::vector<std::string> Keys;
  for (const StringRef Key : Stored.keys()) {
    Keys.push_back(Key.str());
    if (!Key.contains('.'))
      for (const std::string &Check : checkNames())
        Keys.push_back(Check + "." + Key.str());
  }
  sort(Keys);
  return Keys;
}

static void vetOptions(const ClangTidyOptions &Options, StringRef Origin,
                       Doubts &Noted) {
  for (const StringRef Key : Options.CheckOptions.keys()) {
    static const std::vector<std::string> Known = optionKeys();
    const auto [Check, Name] = Key.rsplit('.');
    if (is_contained(Known, Key))
      continue;
    StringRef Meant = likelyMeaning(Key, Known);
    if (Meant.empty() && !Name.empty())
      Meant = likelyMeaning(Name, Known);
    if (!Meant.empty() || Check.starts_with("cuda-") ||
        Check.starts_with("thrust-"))
      Noted.insert(
          (Origin + ": no check reads the option '" + Key + "'" +
           (Meant.empty() ? "" : "; did you mean '" + Meant.str() + "'?"))
              .str());
  }
}

/// YAML has no comments inside a block of text, so there a comment swallows the
/// name that follows it. Reads such lists again without theirs.
static void dropComments(ClangTidyOptions &Options, StringRef Text,
                         StringRef Origin, Doubts &Noted) {
  for (const auto List :
       {&ClangTidyOptions::Checks, &ClangTidyOptions::WarningsAsErrors}) {
    const std::string Read = (Options.*List).value_or("");
    if (!StringRef(Read).contains('#'))
      continue;
    std::string Bare;
    for (const StringRef Line : split(Text, '\n'))
      Bare += Line.split('#').first.rtrim().str() + "\n";
    const ErrorOr<ClangTidyOptions> Again = parseConfigurationWithDiags(
        {Bare, Origin}, [](const SMDiagnostic &) {});
    if (!Again)
      continue;
    Options.*List = (*Again).*List;
    if (!meanTheSame(Read, (Options.*List).value_or("")))
      Noted.insert((Origin +
                    ": the linter skips the comment inside a list of "
                    "checks, but clang-tidy takes it for part of a name")
                       .str());
  }
}

static Expected<ClangTidyOptions> readConfig(StringRef Folder, Doubts &Noted);

/// Reads \p Text and what it inherits from \p Parent. clang-tidy's own reader
/// would go on after a broken file.
static Expected<ClangTidyOptions> parseConfig(StringRef Text, StringRef Origin,
                                              StringRef Parent, Doubts &Noted) {
  std::string Complaint;
  ErrorOr<ClangTidyOptions> Own = parseConfigurationWithDiags(
      {Text, Origin}, [&](const SMDiagnostic &Said) {
        if (Complaint.empty())
          Complaint =
              (":" + Twine(Said.getLineNo()) + ": " + Said.getMessage()).str();
      });
  if (!Own)
    return createStringError("broken configuration: " + Origin + Complaint);
  dropComments(*Own, Text, Origin, Noted);
  vetOptions(*Own, Origin, Noted);
  if (Error Failed = vetGlobs(Own->Checks.value_or(""), Origin, true, Noted))
    return Failed;
  if (Error Failed = vetGlobs(Own->WarningsAsErrors.value_or(""),
                              Origin + ": WarningsAsErrors", true, Noted))
    return Failed;
  if (Error Failed = HeaderFilter(*Own).validate())
    return createStringError(Origin + ": " + toString(std::move(Failed)));
  if (!Own->InheritParentConfig.value_or(false))
    return *Own;
  Expected<ClangTidyOptions> Inherited = readConfig(Parent, Noted);
  if (!Inherited)
    return Inherited;
  // A list that leaves our checks alone still does when another extends it.
  if (!namesOurChecks(Inherited->Checks.value_or("")))
    Inherited->Checks.reset();
  Inherited->mergeWith(*Own, Parent.size() + 1);
  return Inherited;
}

/// Reads the nearest .clang-tidy that is not empty.
static Expected<ClangTidyOptions> readConfig(StringRef Folder, Doubts &Noted) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = joinPath(Folder, ".clang-tidy");
    if (!sys::fs::exists(Path) && !sys::fs::is_symlink_file(Path))
      continue;
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return Text.takeError();
    if (!Text->empty())
      return parseConfig(*Text, Path, sys::path::parent_path(Folder), Noted);
  }
  return ClangTidyOptions();
}

Expected<ClangTidyOptions> configFor(StringRef Folder, StringRef Globs,
                                     StringRef Given, Doubts *Noted) {
  Doubts Unheard;
  Doubts &Notes = Noted ? *Noted : Unheard;
  if (Error Failed = vetGlobs(Globs, "--checks", /*IsShared=*/false, Notes))
    return Failed;
  Expected<ClangTidyOptions> Options =
      Given.empty() ? readConfig(Folder, Notes)
                    : parseConfig(Given, "--config", Folder, Notes);
  if (Options)
    Options->Checks =
        join(enabledChecks(Options->Checks.value_or(""), Globs, Notes), ",");
  return Options;
}

} // namespace thrust_tidy
