#include "lib/driver/gate/Advisory.h"
#include "clang-tidy/GlobList.h"
#include "lib/driver/project/CheckList.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

StringSet<> advisoryChecks(StringRef Configured, StringRef Given) {
  const std::string All =
      ((namesOurChecks(Configured) ? Configured : "") + "," + Given).str();
  const clang::tidy::GlobList Globs(All);
  const std::vector<std::string> &Names = checkNames();
  const auto *First = find_if(Globs.getItems(), [&](const auto &Glob) {
    return any_of(Names,
                  [&](StringRef Name) { return Glob.Regex.match(Name); });
  });
  // As in clang-tidy, a list that starts by naming checks names all that fail.
  const bool OthersFail = First == Globs.getItems().end() || !First->IsPositive;
  StringSet<> Advisory;
  for (const std::string &Name : Names) {
    bool Fails = OthersFail;
    for (const auto &Glob : Globs.getItems())
      if (Glob.Regex.match(Name))
        Fails = Glob.IsPositive;
    if (!Fails)
      Advisory.insert(Name);
  }
  return Advisory;
}

} // namespace thrust_tidy
