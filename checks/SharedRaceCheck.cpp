#include "checks/SharedRaceCheck.h"
#include "checks/Conflicts.h"

using namespace clang;

namespace thrust_tidy {

void SharedRaceCheck::inspect(const Analysis &Flow) {
  for (const rules::Race &Found : Flow.reports<rules::Race>())
    if (Found.IsShared)
      add(describe(Found, Flow, edits()));
}

} // namespace thrust_tidy
