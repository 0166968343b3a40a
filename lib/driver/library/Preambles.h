// Decides which preambles pay for themselves, and loads or builds them.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLES_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLES_H

#include "lib/driver/Settings.h"
#include "lib/driver/cache/SharedInputs.h"
#include "lib/driver/library/Header.h"
#include "lib/driver/library/Leads.h"
#include "lib/driver/library/Preamble.h"
#include "llvm/ADT/StringSet.h"

namespace thrust_tidy {

class Preambles {
public:
  /// A parse that could do with one.
  struct Need {
    const Command *Cmd;
    Side Parsed;
    Bodies Kept;
    /// What it is to rest on; null for nothing.
    const Header *Shared = nullptr;
    /// Whether the preamble must hold each large library, for want of another
    /// header.
    bool WantsAllLibraries = false;
  };

  Preambles(const Settings &Asked, const CacheStore &Entries,
            SharedInputs &Inputs)
      : Asked(Asked), Entries(Entries), Inputs(Inputs) {}

  /// The preamble for each of \p Needs, which may be one that was refused, or
  /// null. None holds a file of \p Changes.
  std::vector<const Preamble *> provide(llvm::ArrayRef<Need> Needs,
                                        IncludeScanner &Scanner,
                                        const Overlay &Changes);

private:
  struct Choice {
    std::string Key;
    std::string Source;
  };

  std::vector<Choice> choose(llvm::ArrayRef<Need> Needs,
                             IncludeScanner &Scanner, const Overlay &Changes);
  const Preamble *load(const Choice &Chosen, const Need &For);

  const Settings &Asked;
  const CacheStore &Entries;
  SharedInputs &Inputs;
  /// By key; nothing for one that is missing or stale.
  std::map<std::string, std::optional<Preamble>> Loaded;
  /// The sources that this run has parsed.
  llvm::StringSet<> Sources;
  /// The headers that have just been edited, and may soon be again.
  llvm::StringSet<> Edited;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLES_H
