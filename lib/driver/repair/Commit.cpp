#include "lib/driver/repair/Commit.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace thrust_tidy {

namespace {

/// Puts off the signals that would end the process.
class Uninterrupted {
public:
  Uninterrupted() {
    sigset_t All;
    ::sigfillset(&All);
    ::sigprocmask(SIG_BLOCK, &All, &Before);
  }
  Uninterrupted(const Uninterrupted &) = delete;
  Uninterrupted &operator=(const Uninterrupted &) = delete;
  ~Uninterrupted() { ::sigprocmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before;
};

/// New contents that wait beside the files they will replace.
class Staging {
public:
  Staging() = default;
  Staging(const Staging &) = delete;
  Staging &operator=(const Staging &) = delete;
  ~Staging();

  std::error_code add(const std::string &File, StringRef Contents);
  std::error_code install(const std::string &File) {
    return sys::fs::rename(Temporaries[File], File);
  }

private:
  std::map<std::string, std::string> Temporaries;
};

} // namespace

Staging::~Staging() {
  for (const std::string &Path : make_second_range(Temporaries))
    std::ignore = sys::fs::remove(Path);
}

std::error_code Staging::add(const std::string &File, StringRef Contents) {
  const ErrorOr<std::string> Path =
      writeUnique(sys::path::parent_path(File) + "/.thrust-tidy-%%%%%%%%%%%%",
                  Contents, /*Durably=*/true);
  if (!Path)
    return Path.getError();
  Temporaries[File] = *Path;
  sys::fs::file_status Old;
  if (sys::fs::status(File, Old))
    return {};
  // Only root may give a file away, and only root must.
  std::ignore = ::chown(Path->c_str(), Old.getUser(), Old.getGroup());
  return sys::fs::setPermissions(*Path, Old.permissions());
}

std::string obstacleToWriting(const std::string &File) {
  sys::fs::file_status Status;
  if (sys::fs::status(File, Status) ||
      (Status.permissions() & sys::fs::all_write) == 0 ||
      !sys::fs::can_write(File) ||
      !sys::fs::can_write(sys::path::parent_path(File)))
    return "read-only";
  // Replacing it would split the names, and writing it would change them all.
  return Status.getLinkCount() > 1 ? "a hard link, so it has other names" : "";
}

static Error restore(const std::string &File, const Overlay &Originals) {
  if (Originals.count(File) == 0)
    return errorCodeToError(sys::fs::remove(File));
  Staging Old;
  const std::error_code Failed = Old.add(File, Originals.at(File));
  return errorCodeToError(Failed ? Failed : Old.install(File));
}

static Error notWritten(StringRef File, const Twine &Reason) {
  return createStringError("no fix was written: '" + shortPath(File) +
                           "': " + Reason);
}

Error commit(const Overlay &Originals, const Overlay &Changes) {
  const Uninterrupted Guard;
  Staging Staged;
  for (const auto &[File, Contents] : Changes)
    if (const std::error_code Failed = Staged.add(File, Contents))
      return notWritten(File, Failed.message());
  for (const std::string &File : make_first_range(Changes))
    if (Originals.count(File) != 0
            ? expectedToOptional(readFile(File)) != Originals.at(File)
            : sys::fs::exists(File))
      return notWritten(File, "it changed during the run");
  for (auto Next = Changes.begin(); Next != Changes.end(); ++Next) {
    const std::error_code Failed = Staged.install(Next->first);
    if (!Failed)
      continue;
    Error All = notWritten(Next->first, Failed.message());
    for (const auto &Written : make_range(Changes.begin(), Next))
      if (Error Stuck = restore(Written.first, Originals))
        All = joinErrors(
            std::move(All),
            createFileError("except to " + Written.first, std::move(Stuck)));
    return All;
  }
  return Error::success();
}

} // namespace thrust_tidy
