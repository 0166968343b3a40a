// Chooses the precompiled header for each parse: one of the standard's and the
// toolkit's headers that many files share, else one of the file's own first
// includes in their order, else none.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_LIBRARIES_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_LIBRARIES_H

#include "lib/driver/cache/SharedInputs.h"
#include "lib/driver/library/Header.h"
#include "lib/driver/parse/Analyse.h"

namespace thrust_tidy {

class Libraries {
public:
  Libraries(const Settings &Asked, const CacheStore &Entries,
            SharedInputs &Inputs)
      : Asked(Asked), Entries(Entries), Inputs(Inputs) {}

  /// Loads or builds the shared headers of \p Units, for workers to inherit.
  void prepare(llvm::ArrayRef<const Unit *> Units, IncludeScanner &Scanner);

  /// Runs the checks on one side, by the fastest way that keeps its meaning.
  Pass check(const Unit &Subject, Side Parsed, const Overlay &Changes);

private:
  std::optional<Header> load(const std::string &Key, const Command &Cmd);
  std::optional<Header> narrow(const Command &Cmd, Side Parsed,
                               const std::vector<std::string> &Includes);
  void tell(const Unit &Subject, const llvm::Twine &What) const;

  const Settings &Asked;
  const CacheStore &Entries;
  SharedInputs &Inputs;
  std::map<std::string, std::optional<Header>> Shared;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_LIBRARIES_H
