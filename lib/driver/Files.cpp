#include "lib/driver/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <mutex>
#include <tuple>
#include <unistd.h>

using namespace llvm;

namespace thrust_tidy {

const Overlay &noChanges() {
  static const Overlay None;
  return None;
}

std::string changedPath(StringRef Path, const Overlay &Changes) {
  if (Changes.empty())
    return "";
  std::string Real = realPath(Path);
  const auto Inside = Changes.lower_bound(Real + "/");
  if (Changes.count(Real) != 0 ||
      (Inside != Changes.end() && isUnder(Inside->first, Real) &&
       !sys::fs::exists(Real)))
    return Real;
  return "";
}

std::string joinPath(StringRef Folder, const Twine &Path) {
  SmallString<256> Result(sys::path::is_absolute(Path) ? "" : Folder);
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result);
  return Result.str().str();
}

std::string realPath(const Twine &Path) {
  SmallString<256> Result;
  if (!sys::fs::real_path(Path, Result))
    return Result.str().str();
  Path.toVector(Result);
  if (sys::fs::make_absolute(Result) || !sys::path::has_parent_path(Result))
    return Path.str();
  return joinPath(realPath(sys::path::parent_path(Result)),
                  sys::path::filename(Result));
}

std::string entryPath(const Twine &Path) {
  const std::string Name = Path.str();
  if (!sys::fs::is_symlink_file(Name) || sys::fs::is_directory(Name))
    return realPath(Name);
  const StringRef Folder = sys::path::parent_path(Name);
  return joinPath(realPath(Folder.empty() ? "." : Folder),
                  sys::path::filename(Name));
}

std::string folderOf(StringRef Path) {
  return (sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path))
      .str();
}

bool isUnder(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef commonFolder(StringRef First, StringRef Second) {
  while (!First.empty() && !isUnder(Second, First))
    First = sys::path::parent_path(First);
  return First;
}

std::vector<std::string> listFolder(const Twine &Folder) {
  std::vector<std::string> Paths;
  std::error_code Failed;
  for (sys::fs::directory_iterator Entry(Folder, Failed), End;
       !Failed && Entry != End; Entry.increment(Failed))
    Paths.push_back(Entry->path());
  sort(Paths);
  return Paths;
}

Expected<std::string> readFile(const Twine &Path) {
  // A pipe or a device could keep the reader waiting for ever.
  if (bool Special = false; !sys::fs::is_other(Path, Special) && Special)
    return createStringError("'" + Path + "' is not a regular file");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

/// The editor reads settings on several threads.
static std::mutex SettingsLock;
static std::set<std::string> SettingsFiles;

std::set<std::string> settingsFilesRead() {
  const std::lock_guard Held(SettingsLock);
  return SettingsFiles;
}

Expected<std::string> readText(const Twine &Path) {
  {
    const std::lock_guard Held(SettingsLock);
    SettingsFiles.insert(realPath(Path));
  }
  Expected<std::string> Text = readFile(Path);
  if (Text && StringRef(*Text).starts_with("\xEF\xBB\xBF"))
    Text->erase(0, 3);
  return Text;
}

bool isHuge(const Twine &Path) {
  constexpr uint64_t LargestSource = 128 << 20;
  uint64_t Size = 0;
  return !sys::fs::file_size(Path, Size) && Size > LargestSource;
}

std::string readFileOrEmpty(const Twine &Path) {
  return isHuge(Path) ? "" : expectedToOptional(readFile(Path)).value_or("");
}

std::string currentText(const std::string &File, const Overlay &Changes) {
  const auto Changed = Changes.find(Changes.empty() ? File : realPath(File));
  return Changed == Changes.end() ? readFileOrEmpty(File) : Changed->second;
}

ErrorOr<std::string> writeUnique(const Twine &Model, const Twine &Contents,
                                 bool Durably) {
  // Only the name may be random: a folder can have a '%' in its own.
  const std::string Pattern = realPath(Model);
  const StringRef Folder = sys::path::parent_path(Pattern);
  if (const std::error_code Failed = sys::fs::create_directories(Folder))
    return Failed;
  SmallString<64> Name;
  sys::fs::createUniquePath(sys::path::filename(Pattern), Name,
                            /*MakeAbsolute=*/false);
  const std::string Path = joinPath(Folder, Name);
  int Descriptor = 0;
  if (const std::error_code Failed =
          sys::fs::openFileForWrite(Path, Descriptor, sys::fs::CD_CreateNew))
    return Failed;
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Contents;
  OS.flush();
  std::error_code Failed;
  if (Durably && ::fsync(Descriptor) != 0)
    Failed = errnoAsErrorCode();
  OS.close();
  if (OS.has_error())
    Failed = OS.error();
  OS.clear_error();
  if (!Failed)
    return Path;
  std::ignore = sys::fs::remove(Path);
  return Failed;
}

Error writeFile(StringRef Path, const Twine &Contents) {
  const ErrorOr<std::string> Written =
      writeUnique(Path + ".%%%%%%%%%%%%", Contents, /*Durably=*/false);
  if (!Written)
    return createFileError(Path, Written.getError());
  const std::error_code Failed = sys::fs::rename(*Written, realPath(Path));
  if (!Failed)
    return Error::success();
  std::ignore = sys::fs::remove(*Written);
  return createFileError(Path, Failed);
}

} // namespace thrust_tidy
