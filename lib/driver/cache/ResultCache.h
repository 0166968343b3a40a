// The results of earlier parses, with all they read.

#ifndef THRUST_TIDY_LIB_DRIVER_CACHE_RESULTCACHE_H
#define THRUST_TIDY_LIB_DRIVER_CACHE_RESULTCACHE_H

#include "lib/driver/cache/Inputs.h"
#include "lib/driver/cache/Store.h"
#include "lib/driver/parse/Result.h"
#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

/// What a parse of \p Cmd depends on, apart from files and checks.
std::string describeParse(const Command &Cmd, Side Parsed);

/// Tells builds of the linter apart: two of one version may have other checks.
const std::string &programKey();

/// Stores a list that many results share, and returns its key.
std::string storeInputs(const Store &Entries, const std::vector<Input> &Inputs);

/// Compares the stored lists with the disk, each once.
class SharedInputs {
public:
  explicit SharedInputs(const Store &Entries) : Entries(Entries) {}

  bool unchanged(const std::string &Key);

private:
  const Store &Entries;
  InputChecker Disk;
  llvm::StringMap<bool> Verdicts;
};

/// Sees the files with \c Changes made.
class ResultCache {
public:
  ResultCache(const Store &Entries, SharedInputs &Shared,
              const Overlay &Changes)
      : Entries(Entries), Shared(Shared), Changes(Changes), Checker(Changes) {}

  std::string keyOfCheck(const Unit &Subject) const;
  std::string keyOfCompile(const Command &Cmd, Side Parsed) const;

  std::optional<UnitResult> find(const std::string &Key);
  void add(const std::string &Key, const Outcome &Fresh) const;

private:
  const Store &Entries;
  SharedInputs &Shared;
  const Overlay &Changes;
  InputChecker Checker;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CACHE_RESULTCACHE_H
