#include "lib/driver/project/HeaderFilter.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

static constexpr StringRef WantedKey = "HeaderFilterRegex";
static constexpr StringRef UnwantedKey = "ExcludeHeaderFilterRegex";

HeaderFilter::HeaderFilter(const clang::tidy::ClangTidyOptions &Options) {
  // To clang-tidy, an empty expression matches no name.
  if (const std::optional<std::string> &Text = Options.HeaderFilterRegex)
    Wanted.emplace(Text->empty() ? "^$" : *Text);
  if (!Options.ExcludeHeaderFilterRegex.value_or("").empty())
    Unwanted.emplace(*Options.ExcludeHeaderFilterRegex);
}

Error HeaderFilter::validate() const {
  std::string Why;
  if (Wanted && !Wanted->isValid(Why))
    return createStringError(WantedKey + " is invalid: " + Why);
  if (Unwanted && !Unwanted->isValid(Why))
    return createStringError(UnwantedKey + " is invalid: " + Why);
  return Error::success();
}

StringRef HeaderFilter::keyAgainst(ArrayRef<std::string> Names) const {
  const auto Matches = [&](const Regex &Pattern) {
    return any_of(Names, [&](StringRef Name) { return Pattern.match(Name); });
  };
  if (Wanted && !Matches(*Wanted))
    return WantedKey;
  return Unwanted && Matches(*Unwanted) ? UnwantedKey : StringRef();
}

} // namespace thrust_tidy
