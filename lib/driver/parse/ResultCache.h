// The results of earlier parses, with all they read.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_RESULTCACHE_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_RESULTCACHE_H

#include "lib/driver/cache/SharedInputs.h"
#include "lib/driver/parse/Pass.h"
#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

/// What a parse of \p Cmd depends on, apart from files and checks.
std::string describeParse(const Command &Cmd, Side Parsed);

/// Tells builds of the linter apart: two of one version may have other checks.
const std::string &programKey();

/// Sees the files with \c Changes made.
class ResultCache {
public:
  ResultCache(const CacheStore &Entries, SharedInputs &Shared,
              const Overlay &Changes)
      : Entries(Entries), Shared(Shared), Changes(Changes), Checker(Changes) {}

  std::string keyOfCheck(const Unit &Subject, Side Parsed) const;
  std::string keyOfCompile(const Command &Cmd, Side Parsed) const;

  std::optional<Pass> find(const std::string &Key);
  void add(const std::string &Key, const Pass &Fresh) const;

private:
  const CacheStore &Entries;
  SharedInputs &Shared;
  const Overlay &Changes;
  InputChecker Checker;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_RESULTCACHE_H
