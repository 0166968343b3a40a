// Turns plain structs into bytes and back, for workers and the cache. JSON
// would not do: sources and paths need not be UTF-8.
//
// A struct takes part through a member `members` or a function `fields` that
// ties its members.

#ifndef THRUST_TIDY_LIB_DRIVER_CACHE_ARCHIVE_H
#define THRUST_TIDY_LIB_DRIVER_CACHE_ARCHIVE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

namespace thrust_tidy {

template <typename T> auto fields(T &Value) -> decltype(Value.members()) {
  return Value.members();
}

class Packer {
public:
  explicit Packer(std::string &Bytes) : OS(Bytes) {}

  void put(const std::string &Text) {
    put(Text.size());
    OS << Text;
  }
  template <typename T> void put(const std::vector<T> &Items) {
    put(Items.size());
    for (const T &Item : Items)
      put(Item);
  }
  template <typename T, unsigned N>
  void put(const llvm::SmallVector<T, N> &Items) {
    put(Items.size());
    for (const T &Item : Items)
      put(Item);
  }
  template <typename K, typename T> void put(const std::map<K, T> &Items) {
    put(Items.size());
    for (const auto &[Key, Item] : Items) {
      put(Key);
      put(Item);
    }
  }
  template <typename T> void put(const std::optional<T> &Item) {
    put(Item.has_value());
    if (Item)
      put(*Item);
  }
  template <typename... T> void put(const std::variant<T...> &Item) {
    put(Item.index());
    std::visit([this](const auto &Held) { this->put(Held); }, Item);
  }
  template <typename T> void put(const T &Value) {
    if constexpr (std::is_scalar_v<T>)
      llvm::encodeULEB128(static_cast<uint64_t>(Value), OS);
    else
      std::apply([this](const auto &...Field) { (this->put(Field), ...); },
                 fields(const_cast<T &>(Value)));
  }

private:
  llvm::raw_string_ostream OS;
};

class Unpacker {
public:
  explicit Unpacker(llvm::StringRef Bytes) : Data(Bytes, true, 8) {}

  void get(std::string &Text) { Text = Data.getBytes(At, Data.getULEB128(At)); }
  template <typename T> void get(std::vector<T> &Items) {
    for (uint64_t Left = Data.getULEB128(At); Left != 0 && At; --Left)
      get(Items.emplace_back());
  }
  template <typename T, unsigned N> void get(llvm::SmallVector<T, N> &Items) {
    for (uint64_t Left = Data.getULEB128(At); Left != 0 && At; --Left)
      get(Items.emplace_back());
  }
  template <typename K, typename T> void get(std::map<K, T> &Items) {
    for (uint64_t Left = Data.getULEB128(At); Left != 0 && At; --Left) {
      K Key;
      get(Key);
      get(Items[Key]);
    }
  }
  template <typename T> void get(std::optional<T> &Item) {
    if (Data.getULEB128(At) != 0)
      get(Item.emplace());
  }
  template <typename... T> void get(std::variant<T...> &Item) {
    uint64_t Index = Data.getULEB128(At);
    ((Index-- == 0 ? get(Item.template emplace<T>()) : void()), ...);
  }
  template <typename T> void get(T &Value) {
    if constexpr (std::is_scalar_v<T>)
      Value = static_cast<T>(Data.getULEB128(At));
    else
      std::apply([this](auto &...Field) { (this->get(Field), ...); },
                 fields(Value));
  }

  /// Whether exactly the bytes given were read.
  bool finish() { return !llvm::errorToBool(At.takeError()) && Data.eof(At); }

private:
  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor At{0};
};

template <typename... T> std::string pack(const T &...Values) {
  std::string Bytes;
  Packer Out(Bytes);
  (Out.put(Values), ...);
  return Bytes;
}

template <typename T> std::optional<T> unpack(llvm::StringRef Bytes) {
  T Value;
  Unpacker In(Bytes);
  In.get(Value);
  return In.finish() ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CACHE_ARCHIVE_H
