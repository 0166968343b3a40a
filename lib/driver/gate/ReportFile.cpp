#include "lib/driver/gate/ReportFile.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Command.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

Error ReportFile::open() {
  if (Asked.Output.empty())
    return Error::success();
  // "--output a.cu b.cu" is a slip that must not cost a source.
  const std::string Path = realPath(Asked.Output);
  if (isSource(Path) || isHeader(Path) ||
      (!Asked.Baseline.empty() && Path == realPath(Asked.Baseline)) ||
      is_contained({"compile_commands.json", ".clang-tidy"},
                   sys::path::filename(Path)))
    return createStringError("--output '" + Asked.Output +
                             "' would overwrite an input");
  std::error_code Failed =
      sys::fs::create_directories(sys::path::parent_path(Path));
  if (!Failed)
    Stream.emplace(Asked.Output, Failed);
  return Failed ? createFileError(Asked.Output, Failed) : Error::success();
}

Error ReportFile::write(const Report &Whole) {
  if (!Stream)
    return Error::success();
  printReport(*Stream, Whole, Asked.ReportFormat);
  Stream->flush();
  const std::error_code Failed = Stream->error();
  Stream->clear_error();
  return Failed ? createFileError(Asked.Output, Failed) : Error::success();
}

} // namespace thrust_tidy
