// The cache folder. Entries appear in one step and carry a checksum, and any
// failure is a miss, so no state of the folder can change a result.

#ifndef THRUST_TIDY_LIB_DRIVER_CACHE_CACHESTORE_H
#define THRUST_TIDY_LIB_DRIVER_CACHE_CACHESTORE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>
#include <string>

namespace thrust_tidy {

/// A name for the entry that \p Description stands for.
std::string keyOf(llvm::StringRef Description);

struct StoredEntry {
  std::shared_ptr<llvm::MemoryBuffer> Storage;
  llvm::StringRef Bytes;
  /// Tells it from other entries that its key has had.
  llvm::StringRef Checksum;
};

class CacheStore {
public:
  /// With no \p Folder, it holds nothing.
  explicit CacheStore(std::string Folder);

  bool isWritable() const { return Writable; }

  /// A guess, which does not look into the entry.
  bool has(llvm::StringRef Key) const;
  std::optional<StoredEntry> get(llvm::StringRef Key) const;
  bool put(llvm::StringRef Key, llvm::StringRef Bytes) const;

  /// Removes the entries used longest ago until the rest fit.
  void trim(unsigned Megabytes) const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  bool Writable;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CACHE_CACHESTORE_H
