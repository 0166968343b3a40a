#include "checks/MissingSyncCheck.h"
#include "checks/Conflicts.h"

using namespace clang;

namespace thrust_tidy {

void MissingSyncCheck::inspect(const Analysis &Flow) {
  for (const rules::StreamConflict &Found :
       Flow.reports<rules::StreamConflict>())
    if (Found.IsOnHost)
      add(describe(Found, Flow, edits()));
}

} // namespace thrust_tidy
