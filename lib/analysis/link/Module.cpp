#include "lib/analysis/link/Module.h"

namespace thrust_tidy::link {

Interface Module::interface() const {
  Interface Result{DefinesMain};
  for (const Entity &E : Entities)
    if (E.IsOffered)
      Result.Defines.push_back(E.Known);
    else if (!E.Known.Name.empty() && E.Home.empty() && !E.IsPureVirtual)
      Result.Needs.push_back(E.Known);
  return Result;
}

} // namespace thrust_tidy::link
