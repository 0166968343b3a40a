#include "lib/driver/KnownShare.h"
#include "lib/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <map>
#include <set>

using namespace llvm;

namespace thrust_tidy {

static constexpr size_t MaxHiders = 3;

void noteCappedWork(ArrayRef<UnitResult> Results) {
  std::set<std::string> Names;
  unsigned GivenUp = 0;
  for (const UnitResult &Result : Results) {
    Names.insert(Result.CappedKernels.begin(), Result.CappedKernels.end());
    GivenUp += Result.QueriesGivenUp;
  }
  if (GivenUp != 0)
    printNote("the solver gave up on " + Twine(GivenUp) +
              (GivenUp == 1 ? " question" : " questions") + " about sizes");
  if (!Names.empty())
    printNote(Twine(Names.size()) +
              (Names.size() == 1 ? " kernel was" : " kernels were") +
              " followed only in part: " + llvm::join(Names, ", "));
}

KnownShare knownShareOf(ArrayRef<UnitResult> Results) {
  // A use in a header or a template is known if all its copies are.
  std::map<uint64_t, const link::Visibility *> Uses;
  for (const UnitResult &Result : Results)
    for (const link::Visibility &Each : Result.Census)
      if (const link::Visibility *&Kept = Uses[Each.Key];
          !Kept || (!Each.IsKnown && Kept->Row.empty()))
        Kept = &Each;
  KnownShare Total{Uses.size()};
  std::map<std::string, size_t> Hidden;
  for (const link::Visibility *Each : make_second_range(Uses)) {
    Total.Known += Each->IsKnown;
    if (!Each->Row.empty())
      ++Hidden[Each->Row];
  }
  Total.Hiders.assign(Hidden.begin(), Hidden.end());
  stable_sort(Total.Hiders,
              [](const auto &A, const auto &B) { return A.second > B.second; });
  Total.Hiders.resize(std::min(Total.Hiders.size(), MaxHiders));
  return Total;
}

} // namespace thrust_tidy
