#include "lib/driver/parse/SourceView.h"
#include "lib/driver/command/Support.h"
#include "lib/driver/parse/Chevrons.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

/// A file that has been read already.
class LoadedFile : public vfs::File {
public:
  LoadedFile(vfs::Status Status, std::string RealPath,
             std::unique_ptr<MemoryBuffer> Contents)
      : Status(std::move(Status)), RealPath(std::move(RealPath)),
        Contents(std::move(Contents)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::string> getName() override { return RealPath; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine & /*Name*/,
                                                   int64_t /*Size*/,
                                                   bool /*NullTerminated*/,
                                                   bool /*Volatile*/) override {
    if (!Contents)
      return std::make_error_code(std::errc::bad_file_descriptor);
    return std::move(Contents);
  }

private:
  vfs::Status Status;
  std::string RealPath;
  std::unique_ptr<MemoryBuffer> Contents;
};

} // namespace

SourceView::SourceView(const Overlay &Changes)
    : ProxyFileSystem(vfs::getRealFileSystem()), Changes(Changes) {
  for (const auto &[Path, Contents] : Changes)
    Memory.addFile(Path, 0, MemoryBuffer::getMemBuffer(Contents));
}

void SourceView::addVirtual(StringRef Path,
                            std::unique_ptr<MemoryBuffer> Contents) {
  Memory.addFile(Path, 0, std::move(Contents));
}

void SourceView::addSupportFiles(const Command &Cmd) {
  for (const auto &[Path, Contents] : supportFiles(Cmd, VirtualFolder))
    addVirtual(Path, MemoryBuffer::getMemBufferCopy(Contents));
}

void SourceView::note(Input Seen) {
  Inputs.try_emplace({Seen.Path, Seen.What}, Seen);
}

ErrorOr<vfs::Status> SourceView::status(const Twine &Path) {
  const std::string Name = Path.str();
  if (isUnder(Name, VirtualFolder))
    return Memory.status(Name);
  const std::string Held = changedPath(Name, Changes);
  ErrorOr<vfs::Status> Found =
      Held.empty() ? ProxyFileSystem::status(Name) : Memory.status(Held);
  if (Found && !Held.empty())
    Found = vfs::Status::copyWithNewName(*Found, Name);
  note({Name, Found ? Input::Seen::Present : Input::Seen::Absent});
  return Found;
}

bool SourceView::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceView::openFileForRead(const Twine &Path) {
  const std::string Name = Path.str();
  if (isUnder(Name, VirtualFolder))
    return Memory.openFileForRead(Name);
  const ErrorOr<vfs::Status> Found = status(Name);
  if (!Found)
    return Found.getError();
  if (!Found->isRegularFile())
    return std::make_error_code(Found->isDirectory()
                                    ? std::errc::is_a_directory
                                    : std::errc::invalid_argument);
  const std::string Real = realPath(Name);
  const bool Changed = Changes.count(Real) != 0;
  const uint64_t Stamp = Changed ? 0 : stampOf(Name);
  auto Contents = Changed
                      ? MemoryBuffer::getMemBufferCopy(Changes.at(Real), Name)
                      : MemoryBuffer::getFile(Name);
  const uint64_t Digest =
      Contents ? contentsDigest(Real, (*Contents)->getBuffer()) : 0;
  Digests.try_emplace(Real, Digest);
  Inputs.erase({Name, Input::Seen::Present});
  note({Name, Input::Seen::Contents, Digest, Stamp});
  if (!Contents)
    return Contents.getError();
  if (const auto Joined = joinChevrons((*Contents)->getBuffer())) {
    Unjoined[Real] = (*Contents)->getBuffer();
    Contents = MemoryBuffer::getMemBufferCopy(*Joined, Name);
  }
  return std::make_unique<LoadedFile>(*Found, Real, std::move(*Contents));
}

StringRef SourceView::textBeforeJoining(StringRef File) const {
  const auto Found = Unjoined.find(File);
  return Found == Unjoined.end() ? StringRef() : StringRef(Found->second);
}

vfs::directory_iterator SourceView::dir_begin(const Twine &Folder,
                                              std::error_code &Failed) {
  note({Folder.str(), Input::Seen::Listing, listingDigest(Folder.str())});
  return ProxyFileSystem::dir_begin(Folder, Failed);
}

std::error_code SourceView::getRealPath(const Twine &Path,
                                        SmallVectorImpl<char> &Output) {
  const std::string Real = realPath(Path);
  Output.assign(Real.begin(), Real.end());
  return {};
}

std::vector<Input> SourceView::inputs() const {
  std::vector<Input> All;
  append_range(All, make_second_range(Inputs));
  return All;
}

} // namespace thrust_tidy
