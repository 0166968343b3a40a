#include "lib/source/PrecompiledCode.h"

using namespace clang;

namespace thrust_tidy {

std::vector<FileID> nonSystemFiles(const SourceManager &SM,
                                   const PrecompiledCode &Earlier) {
  std::vector<FileID> Files = Earlier.Files;
  for (unsigned I = 1; I < SM.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
    if (!Entry.isFile() || isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const FileID File =
        SM.getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset()));
    const SourceLocation Includer = SM.getIncludeLoc(File);
    // A note may have opened a file of another unit. The forced includes that
    // stand in for nvcc's are system headers by a pragma.
    if (SM.getFileEntryRefForID(File) && !Earlier.PassedOver.contains(File) &&
        (File == SM.getMainFileID() || Includer.isValid()) &&
        !(SM.isWrittenInBuiltinFile(Includer) &&
          SM.isInSystemHeader(SM.getLocForEndOfFile(File))))
      Files.push_back(File);
  }
  return Files;
}

} // namespace thrust_tidy
