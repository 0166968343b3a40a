#include "lib/analysis/link/Module.h"
#include "llvm/Support/xxhash.h"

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

Visibility visibilityOf(const Excerpt &Use, unsigned Part, bool IsKnown,
                        const Label &HiddenBy) {
  return {llvm::xxh3_64bits(Use.File) + (uint64_t{Part} << 32 | Use.Offset),
          IsKnown, HiddenBy.Row};
}

} // namespace thrust_tidy::link
