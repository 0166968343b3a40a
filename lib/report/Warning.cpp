#include "lib/report/Warning.h"

namespace thrust_tidy {

std::string describe(const Repair &Fix) {
  if (!Fix.Refusal.empty())
    return Fix.Advice + "; no fix is offered because " + Fix.Refusal;
  if (Fix.Edits.empty())
    return Fix.Advice;
  return (Fix.Level == Safety::Safe ? "fix: " : "unsafe fix: ") + Fix.Advice;
}

} // namespace thrust_tidy
