// Judges code with the sizes that its callers pass, and finds the call that is
// to blame.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_BLAME_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_BLAME_H

#include "lib/analysis/rules/Reports.h"

namespace thrust_tidy::rules {

/// \p Judge gives the faults that a chain of calls shows. A fault whose \p Key
/// also shows with fewer calls is not the fault of the outer ones.
template <typename Judgement, typename KeyOf>
void judgeCallers(Inspector &Program, const Solution &Inside, unsigned Block,
                  std::vector<Report> &Found, Judgement Judge, KeyOf Key) {
  std::map<const Frame *, decltype(Judge(Context()))> Judged;
  const auto FaultsOf = [&](Context At) -> const auto & {
    const auto [Entry, IsNew] = Judged.try_emplace(At.In);
    if (IsNew)
      Entry->second = Judge(At);
    return Entry->second;
  };
  for (const Context At : Program.wholeChains(Inside, Block))
    for (auto Fault : FaultsOf(At)) {
      Fault.With.Calls = callsOf(At);
      size_t Needed = 0;
      while (llvm::none_of(
          FaultsOf(Program.shortened(At, Needed)),
          [&](const auto &Other) { return Key(Other) == Key(Fault); }))
        ++Needed;
      Fault.With.Culprit = Needed == 0 ? NoNode : Fault.With.Calls[Needed - 1];
      Found.emplace_back(std::move(Fault));
    }
}

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_BLAME_H
