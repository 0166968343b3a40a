#include "lib/driver/library/Header.h"
#include "lib/driver/cache/Archive.h"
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

bool Manifest::covers(const std::string &Include) const {
  return binary_search(Searched, Include) || is_contained(Refused, Include);
}

bool Manifest::mentions(StringRef Identifier) const {
  return binary_search(numbersIn(Identifiers), xxh3_64bits(Identifier));
}

void Manifest::setIdentifiers(ArrayRef<StringRef> All) {
  std::vector<uint64_t> Digests;
  for (const StringRef Identifier : All)
    Digests.push_back(xxh3_64bits(Identifier));
  sort(Digests);
  Identifiers = bytesOf(std::vector<Number>(Digests.begin(), Digests.end()));
}

std::unique_ptr<MemoryBuffer> headerSource(ArrayRef<std::string> Includes) {
  std::string Text;
  for (const std::string &Name : Includes)
    Text +=
        "#if __has_include(<" + Name + ">)\n#include <" + Name + ">\n#endif\n";
  return MemoryBuffer::getMemBufferCopy(Text);
}

// An entry is the AST, which Clang reads in place, the manifest, and the size
// of the AST.

void saveHeader(const CacheStore &Entries, StringRef Key,
                const Manifest &Contents, SmallVector<char, 0> AST) {
  append_range(AST, pack(Contents) + bytesOf(Number(AST.size())).str());
  Entries.put(Key, {AST.data(), AST.size()});
}

std::optional<Header> loadHeader(const CacheStore &Entries, StringRef Key,
                                 const Command &Cmd) {
  std::optional<StoredEntry> Entry = Entries.get(Key);
  if (!Entry || Entry->Bytes.size() < sizeof(Number))
    return std::nullopt;
  const StringRef Bytes = Entry->Bytes;
  const uint64_t Size = numbersIn(Bytes.take_back(sizeof(Number))).front();
  auto Contents =
      unpack<Manifest>(Bytes.drop_back(sizeof(Number)).substr(Size));
  if (!Contents)
    return std::nullopt;
  return Header{
      Cmd, std::move(*Contents), {Entry->Storage, Bytes.take_front(Size)}};
}

} // namespace thrust_tidy
