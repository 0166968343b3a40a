#include "lib/driver/project/CheckList.h"
#include "clang-tidy/GlobList.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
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

const std::vector<std::string> &checkNames() {
  static const std::vector<std::string> Names = [] {
    std::vector<std::string> All;
    for (const auto &Factory : checkFactories())
      All.push_back(Factory.getKey().str());
    sort(All);
    return All;
  }();
  return Names;
}

bool isOptIn(StringRef Name) { return Name == "cuda-index-overflow"; }

static bool isOnByDefault(StringRef Name) {
  return !Name.contains("-perf-") && !isOptIn(Name);
}

static bool matchesACheck(const Regex &Pattern) {
  return any_of(checkNames(),
                [&](StringRef Name) { return Pattern.match(Name); });
}

StringRef likelyMeaning(StringRef Text, ArrayRef<std::string> Names) {
  constexpr unsigned MostSlips = 2;
  std::string Typed = Text.lower();
  std::replace(Typed.begin(), Typed.end(), '_', '-');
  std::pair<unsigned, StringRef> Best{MostSlips + 1, ""};
  for (const StringRef Name : Names) {
    // The name may lack its first part, or be a glob for those that start so.
    const std::string Whole = Name.lower();
    const std::string Family = (Name.split('-').first + "-*").str();
    for (const StringRef Form : {StringRef(Whole), StringRef(Family),
                                 StringRef(Whole).substr(Whole.find('.') + 1),
                                 StringRef(Whole).substr(Whole.find('-') + 1)})
      Best = std::min(Best, {Form.edit_distance(Typed), Name});
  }
  return Best.second;
}

bool namesOurChecks(StringRef Globs) {
  const GlobList List(Globs);
  return any_of(List.getItems(), [](const auto &Glob) {
    return matchesACheck(Glob.Regex) && (Glob.IsPositive || Glob.Text != "*");
  });
}

bool meanTheSame(StringRef First, StringRef Second) {
  for (const std::string Start : {"*,", "-*,"}) {
    const std::string A = Start + First.str(), B = Start + Second.str();
    const GlobList One(A), Other(B);
    for (const std::string &Name : checkNames())
      if (One.contains(Name) != Other.contains(Name))
        return false;
  }
  return true;
}

Error vetGlobs(StringRef Globs, const Twine &Origin, bool IsShared,
               Doubts &Noted) {
  const GlobList List(Globs);
  for (const auto &Glob : List.getItems()) {
    const StringRef Text = Glob.Text;
    if (Text.empty() || matchesACheck(Glob.Regex))
      continue;
    const StringRef Meant = likelyMeaning(Text, checkNames());
    const bool HasOurPrefix =
        Text.starts_with("cuda-") || Text.starts_with("thrust-");
    const std::string Complaint =
        (Origin + ": '" + Text + "' matches no check; see --list-checks").str();
    if (Glob.IsPositive && (HasOurPrefix || (!IsShared && !Meant.empty())))
      return createStringError(Complaint);
    if (!IsShared || !Meant.empty() ||
        (!Text.starts_with("clang-") &&
         (Text.contains("cuda-") || Text.contains("thrust-"))))
      Noted.insert(Complaint);
  }
  return Error::success();
}

std::vector<std::string> enabledChecks(StringRef Configured, StringRef Given,
                                       Doubts &Noted) {
  const GlobList Shared(namesOurChecks(Configured) ? Configured : "");
  const GlobList Own(Given);
  bool NamesOthers = false, NamesDefault = false;
  for (const auto &Glob : Shared.getItems())
    if (Glob.IsPositive && !Glob.Text.empty()) {
      NamesOthers |= !matchesACheck(Glob.Regex);
      NamesDefault |= any_of(checkNames(), [&](StringRef Name) {
        return isOnByDefault(Name) && Glob.Regex.match(Name);
      });
    }
  std::vector<std::string> Enabled;
  size_t Swept = 0;
  for (const std::string &Name : checkNames()) {
    // In a list of clang-tidy's checks, "-*" is about those.
    const bool IsSpared = isOnByDefault(Name) && NamesOthers && !NamesDefault;
    bool IsOn = isOnByDefault(Name), IsSwept = false;
    for (const auto &Glob : Shared.getItems()) {
      const bool Sweeps = !Glob.IsPositive && Glob.Text == "*";
      if (Glob.Regex.match(Name) && !(Sweeps && IsSpared)) {
        IsOn = Glob.IsPositive;
        IsSwept = Sweeps && isOnByDefault(Name);
      }
    }
    for (const auto &Glob : Own.getItems())
      if (Glob.Regex.match(Name)) {
        IsOn = Glob.IsPositive;
        IsSwept = false;
      }
    Swept += IsSwept;
    if (IsOn)
      Enabled.push_back(Name);
  }
  if (Swept != 0 && !Enabled.empty() && (NamesOthers || !NamesDefault))
    Noted.insert("the '-*' in Checks turns " + counted(Swept, "check") +
                 " off; add 'cuda-*,thrust-*' to have them all on");
  return Enabled;
}

} // namespace thrust_tidy
