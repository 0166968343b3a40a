// Lists of inputs that many results share: those of precompiled headers.

#ifndef THRUST_TIDY_LIB_DRIVER_CACHE_SHAREDINPUTS_H
#define THRUST_TIDY_LIB_DRIVER_CACHE_SHAREDINPUTS_H

#include "lib/driver/cache/CacheStore.h"
#include "lib/driver/cache/Inputs.h"
#include <vector>

namespace thrust_tidy {

/// Stores a list, and returns its key.
std::string storeInputs(const CacheStore &Entries,
                        const std::vector<Input> &Inputs);

/// Compares the stored lists with the disk, each once.
class SharedInputs {
public:
  explicit SharedInputs(const CacheStore &Entries) : Entries(Entries) {}

  bool unchanged(const std::string &Key);

private:
  const CacheStore &Entries;
  InputChecker Disk;
  llvm::StringMap<bool> Verdicts;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CACHE_SHAREDINPUTS_H
