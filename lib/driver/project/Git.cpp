#include "lib/driver/project/Git.h"
#include "lib/driver/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Words) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Streams[2];
  FileRemover Removers[2];
  for (const auto &[Path, Remover] : zip_equal(Streams, Removers)) {
    if (const auto Failed = sys::fs::createTemporaryFile("git", "txt", Path))
      return createFileError("a temporary file", Failed);
    Remover.setFile(Path);
  }
  // A repository's settings can name a program for git to start.
  std::vector<StringRef> Line{"git", "-c", "core.fsmonitor=", "-C", Folder};
  append_range(Line, Words);
  if (sys::ExecuteAndWait(*Program, Line, std::nullopt,
                          {"", Streams[0].str(), Streams[1].str()}) == 0)
    return readFile(Streams[0]);
  const std::string Complaint = readFileOrEmpty(Streams[1]);
  return createStringError(
      "git " + Words.front() + ": " +
      (Complaint.empty() ? "failed" : StringRef(Complaint).split('\n').first));
}

} // namespace thrust_tidy
