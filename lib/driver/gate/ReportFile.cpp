#include "lib/driver/gate/ReportFile.h"
#include "lib/driver/Files.h"
#include "lib/driver/gate/Overwrite.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

Error ReportFile::open() {
  if (Asked.Output.empty())
    return Error::success();
  std::vector<std::string> Inputs;
  if (!Asked.Baseline.empty())
    Inputs.push_back(realPath(Asked.Baseline));
  if (Error Failed = refuseToOverwrite("--output", Asked.Output, Inputs))
    return Failed;
  std::error_code Failed = sys::fs::create_directories(
      sys::path::parent_path(realPath(Asked.Output)));
  if (!Failed)
    Failed = sys::fs::openFileForWrite(Asked.Output, Descriptor,
                                       sys::fs::CD_OpenAlways);
  if (Failed)
    return createFileError(Asked.Output, Failed);
  Stream.emplace(Descriptor, /*shouldClose=*/true);
  return Error::success();
}

Error ReportFile::claim(ArrayRef<UnitResult> Results, const Project &Own) {
  sys::fs::file_status Status;
  if (!Stream || sys::fs::status(Descriptor, Status) ||
      !sys::fs::is_regular_file(Status))
    return Error::success();
  std::set<std::string> Read;
  for (const UnitResult &Result : Results)
    for (const SourceFile &Source : Result.Sources)
      Read.insert(Source.Path);
  std::vector<std::string> Inputs(Read.begin(), Read.end());
  if (Status.getLinkCount() > 1)
    append_range(Inputs, Own.files());
  if (Error Failed = refuseToOverwrite("--output", Asked.Output, Inputs))
    return Failed;
  const std::error_code Failed = sys::fs::resize_file(Descriptor, 0);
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
