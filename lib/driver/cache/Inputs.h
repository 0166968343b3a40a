// All that a parse learned from the disk, the files it did not find included.

#ifndef THRUST_TIDY_LIB_DRIVER_CACHE_INPUTS_H
#define THRUST_TIDY_LIB_DRIVER_CACHE_INPUTS_H

#include "lib/driver/Files.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <tuple>

namespace thrust_tidy {

struct Input {
  enum class Seen : std::uint8_t { Absent, Present, Contents, Listing };

  std::string Path;
  Seen What = Seen::Absent;
  uint64_t Digest = 0;
  /// While the file's stamp is this, it need not be read again. 0 for none.
  uint64_t Stamp = 0;
};

inline auto fields(Input &I) {
  return std::tie(I.Path, I.What, I.Digest, I.Stamp);
}

/// Call it before the file is read.
uint64_t stampOf(const std::string &Path);
uint64_t contentsDigest(llvm::StringRef RealPath, llvm::StringRef Contents);
uint64_t listingDigest(llvm::StringRef Folder);

/// Compares inputs with the disk, at which it looks once for each.
class InputChecker {
public:
  explicit InputChecker(const Overlay &Changes = noChanges())
      : Changes(Changes) {}

  bool unchanged(llvm::ArrayRef<Input> Inputs);

private:
  bool unchanged(const Input &Before);

  const Overlay &Changes;
  llvm::StringMap<bool> Verdicts;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CACHE_INPUTS_H
