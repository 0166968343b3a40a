#include "lib/driver/cache/CacheStore.h"
#include "lib/driver/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <utime.h>

using namespace llvm;

namespace thrust_tidy {

static constexpr size_t KeyLength = 32;

std::string keyOf(StringRef Description) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Description));
  return utohexstr(Hash.high64, true, KeyLength / 2) +
         utohexstr(Hash.low64, true, KeyLength / 2);
}

static std::string checksum(StringRef Key, StringRef Bytes) {
  return keyOf(Key.str() + keyOf(Bytes));
}

CacheStore::CacheStore(std::string Path)
    : Folder(std::move(Path)),
      Writable(!Folder.empty() && !sys::fs::create_directories(Folder) &&
               sys::fs::is_directory(Folder) && sys::fs::can_write(Folder)) {}

std::string CacheStore::pathOf(StringRef Key) const {
  // LLVM's pruning removes no file without this prefix.
  return joinPath(Folder, "llvmcache-" + Key);
}

bool CacheStore::has(StringRef Key) const {
  return !Folder.empty() && sys::fs::is_regular_file(pathOf(Key));
}

std::optional<StoredEntry> CacheStore::get(StringRef Key) const {
  const std::string Path = pathOf(Key);
  if (!has(Key))
    return std::nullopt;
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File || (*File)->getBufferSize() < KeyLength)
    return std::nullopt;
  const StringRef Bytes = (*File)->getBuffer().drop_back(KeyLength);
  const StringRef Checksum = (*File)->getBuffer().take_back(KeyLength);
  if (Checksum != checksum(Key, Bytes))
    return std::nullopt;
  // Few file systems keep the time of the last read by themselves.
  ::utime(Path.c_str(), nullptr);
  return StoredEntry{std::move(*File), Bytes, Checksum};
}

bool CacheStore::put(StringRef Key, StringRef Bytes) const {
  return Writable &&
         !errorToBool(writeFile(pathOf(Key), Bytes + checksum(Key, Bytes)));
}

void CacheStore::trim(unsigned Megabytes) const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = static_cast<uint64_t>(Megabytes) << 20;
  if (Writable)
    pruneCache(Folder, Policy);
}

} // namespace thrust_tidy
