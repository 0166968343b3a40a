#include "lib/driver/cache/SharedInputs.h"
#include "lib/driver/cache/Archive.h"

namespace thrust_tidy {

std::string storeInputs(const CacheStore &Entries,
                        const std::vector<Input> &Inputs) {
  const std::string Bytes = pack(Inputs);
  const std::string Key = keyOf(Bytes);
  Entries.put(Key, Bytes);
  return Key;
}

bool SharedInputs::unchanged(const std::string &Key) {
  if (Verdicts.lookup(Key))
    return true;
  // A list that is missing now may be stored later in the run.
  const std::optional<StoredEntry> Entry = Entries.get(Key);
  const auto Inputs =
      Entry ? unpack<std::vector<Input>>(Entry->Bytes) : std::nullopt;
  return Verdicts[Key] = Inputs && Disk.unchanged(*Inputs);
}

} // namespace thrust_tidy
