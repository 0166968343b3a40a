#include "lib/driver/library/StoredAST.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace thrust_tidy {

/// Has no alignment, so that it can be read where it is.
using Number = support::ulittle64_t;

static StringRef bytesOf(ArrayRef<Number> Numbers) {
  return {reinterpret_cast<const char *>(Numbers.data()),
          Numbers.size() * sizeof(Number)};
}

static ArrayRef<Number> numbersIn(StringRef Bytes) {
  return {reinterpret_cast<const Number *>(Bytes.data()),
          Bytes.size() / sizeof(Number)};
}

Vocabulary::Vocabulary(const clang::IdentifierTable &Met) {
  std::vector<uint64_t> All;
  for (const auto &Entry : Met)
    All.push_back(xxh3_64bits(Entry.getKey()));
  sort(All);
  Digests = bytesOf(std::vector<Number>(All.begin(), All.end()));
}

bool Vocabulary::has(StringRef Identifier) const {
  return binary_search(numbersIn(Digests), xxh3_64bits(Identifier));
}

// An entry is the AST, which Clang reads in place, the description, and the
// size of the AST.

void saveAST(const CacheStore &Entries, StringRef Key, SmallVector<char, 0> AST,
             StringRef Description) {
  const Number Size(AST.size());
  append_range(AST, Description);
  append_range(AST, bytesOf(Size));
  Entries.put(Key, {AST.data(), AST.size()});
}

StringRef takeDescription(StoredEntry &Entry) {
  const StringRef Bytes = Entry.Bytes;
  if (Bytes.size() < sizeof(Number))
    return "";
  const uint64_t Size = numbersIn(Bytes.take_back(sizeof(Number))).front();
  Entry.Bytes = Bytes.take_front(Size);
  return Bytes.drop_back(sizeof(Number)).substr(Size);
}

} // namespace thrust_tidy
