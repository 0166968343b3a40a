#include "lib/driver/cache/Inputs.h"
#include "lib/driver/Files.h"
#include "lib/driver/cache/Archive.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace thrust_tidy {

uint64_t stampOf(const std::string &Path) {
  // No program can set the change time back, as it can the modification time.
  // A file that is younger than the clock is coarse may change again unseen.
  constexpr time_t Settled = 2;
  struct stat Status{};
  if (::stat(Path.c_str(), &Status) != 0 ||
      Status.st_ctime + Settled > std::time(nullptr))
    return 0;
  return xxh3_64bits(pack(Status.st_dev, Status.st_ino, Status.st_size,
                          Status.st_ctime, Status.st_mtime));
}

uint64_t contentsDigest(StringRef RealPath, StringRef Contents) {
  return xxh3_64bits(RealPath) ^ xxh3_64bits(Contents);
}

uint64_t listingDigest(StringRef Folder) {
  return xxh3_64bits(pack(listFolder(Folder)));
}

static bool matchesDisk(const Input &Before) {
  switch (Before.What) {
  case Input::Seen::Absent:
    return !sys::fs::exists(Before.Path);
  case Input::Seen::Present:
    return sys::fs::exists(Before.Path);
  case Input::Seen::Listing:
    return listingDigest(Before.Path) == Before.Digest;
  case Input::Seen::Contents:
    break;
  }
  if (Before.Stamp != 0 && stampOf(Before.Path) == Before.Stamp)
    return true;
  const auto Contents = expectedToOptional(readFile(Before.Path));
  return Contents &&
         contentsDigest(realPath(Before.Path), *Contents) == Before.Digest;
}

static bool matches(const Input &Before, const Overlay &Changes) {
  const std::string Held = changedPath(Before.Path, Changes);
  if (Held.empty())
    return matchesDisk(Before);
  return Before.What == Input::Seen::Present ||
         (Before.What == Input::Seen::Contents &&
          contentsDigest(Held, currentText(Held, Changes)) == Before.Digest);
}

bool InputChecker::unchanged(const Input &Before) {
  const auto [Verdict, IsNew] =
      Verdicts.try_emplace(pack(Before.Path, Before.What, Before.Digest));
  if (IsNew)
    Verdict->second = matches(Before, Changes);
  return Verdict->second;
}

bool InputChecker::unchanged(ArrayRef<Input> Inputs) {
  return all_of(Inputs, [&](const Input &Before) { return unchanged(Before); });
}

} // namespace thrust_tidy
