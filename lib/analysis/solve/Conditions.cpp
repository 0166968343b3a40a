#include "lib/analysis/solve/Conditions.h"

namespace thrust_tidy::solve {

bool Conditions::follow(unsigned From, unsigned Choice) {
  std::vector<Condition> &All = Here.Out.Conditions;
  for (const Assume &Each : Here.Out.Code->Blocks[From].Edges[Choice].Assumed) {
    const TermId Subject = term(Each.Subject);
    if (Each.Holds != Scalar::Number || !Subject)
      continue;
    // Elsewhere a fault counts even in code that a constant switches off.
    if (Here.Stage == Pass::Repeating)
      if (const std::optional<int64_t> Known = Terms.value(Subject);
          Known && (*Known == Each.Value) != Each.Equal)
        return false;
    if (isFinal()) {
      All.push_back({Subject, Each.Equal, Each.Value, Now, All[Now].Depth + 1});
      Now = All.size() - 1;
    }
  }
  return true;
}

void Conditions::join(unsigned Other) {
  const std::vector<Condition> &All = Here.Out.Conditions;
  while (Now != Other && Now != 0 && Other != 0) {
    unsigned &Deeper = All[Now].Depth > All[Other].Depth ? Now : Other;
    Deeper = All[Deeper].Previous;
  }
  Now = std::min(Now, Other);
}

} // namespace thrust_tidy::solve
