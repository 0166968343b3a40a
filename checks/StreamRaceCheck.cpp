#include "checks/StreamRaceCheck.h"
#include "checks/Conflicts.h"

using namespace clang;

namespace thrust_tidy {

void StreamRaceCheck::inspect(const Analysis &Flow) {
  for (const rules::StreamConflict &Found :
       Flow.reports<rules::StreamConflict>())
    if (!Found.IsOnHost)
      add(describe(Found, Flow, edits()));
}

} // namespace thrust_tidy
