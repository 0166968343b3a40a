// The file system as a parse sees it: with repairs that are not written yet
// and with launches as Clang spells them. It notes all that it is asked.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_SOURCEVIEW_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_SOURCEVIEW_H

#include "lib/driver/Files.h"
#include "lib/driver/cache/Inputs.h"
#include "lib/driver/command/Command.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace thrust_tidy {

/// Holds the files that exist only in memory.
constexpr llvm::StringLiteral VirtualFolder = "/thrust-tidy";

class SourceView : public llvm::vfs::ProxyFileSystem {
public:
  /// \p Changes must outlive the view.
  explicit SourceView(const Overlay &Changes);

  /// Adds a file under \c VirtualFolder.
  void addVirtual(llvm::StringRef Path,
                  std::unique_ptr<llvm::MemoryBuffer> Contents);
  void addSupportFiles(const Command &Cmd);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Folder,
                                          std::error_code &Failed) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) override;

  std::vector<Input> inputs() const;

  /// The \c contentsDigest of a file that was read, by its real path.
  uint64_t digestOf(llvm::StringRef File) const { return Digests.lookup(File); }

  /// The text of a file whose chevrons were joined; empty for any other.
  llvm::StringRef textBeforeJoining(llvm::StringRef File) const;

private:
  void note(Input Seen);

  const Overlay &Changes;
  llvm::vfs::InMemoryFileSystem Memory;
  std::map<std::pair<std::string, Input::Seen>, Input> Inputs;
  llvm::StringMap<uint64_t> Digests;
  llvm::StringMap<std::string> Unjoined;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_SOURCEVIEW_H
