// A precompiled header in the cache, with the words that it knows.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_STOREDAST_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_STOREDAST_H

#include "lib/driver/cache/Archive.h"
#include "lib/driver/cache/CacheStore.h"
#include "clang/Basic/IdentifierTable.h"

namespace thrust_tidy {

/// The identifiers that a parse has met, as sorted digests.
class Vocabulary {
public:
  Vocabulary() = default;
  explicit Vocabulary(const clang::IdentifierTable &Met);

  bool has(llvm::StringRef Identifier) const;

  auto members() { return std::tie(Digests); }

private:
  std::string Digests;
};

/// Stores the \p AST that Clang has written, with a packed \p Description.
void saveAST(const CacheStore &Entries, llvm::StringRef Key,
             llvm::SmallVector<char, 0> AST, llvm::StringRef Description);

/// Leaves the AST in \p Entry, and returns the description.
llvm::StringRef takeDescription(StoredEntry &Entry);

template <typename Description>
std::optional<std::pair<Description, StoredEntry>>
loadAST(const CacheStore &Entries, llvm::StringRef Key) {
  std::optional<StoredEntry> Entry = Entries.get(Key);
  std::optional<Description> Contents =
      Entry ? unpack<Description>(takeDescription(*Entry)) : std::nullopt;
  if (!Contents)
    return std::nullopt;
  return std::pair(std::move(*Contents), std::move(*Entry));
}

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_STOREDAST_H
