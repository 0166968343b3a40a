#include "lib/driver/Plugin.h"
#include "lib/driver/Build.h"
#include "lib/driver/Files.h"
#include "lib/driver/project/CheckList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

std::string clangTidyPath() {
  return joinPath(llvmToolsFolder(), "clang-tidy");
}

std::string pluginPath() {
  return joinPath(installPrefix(), "lib/libThrustTidy.so");
}

Error provePluginLoads() {
  const std::string Program = clangTidyPath();
  SmallString<128> Log;
  if (const auto Failed = sys::fs::createTemporaryFile("checks", "txt", Log))
    return createFileError("a temporary file", Failed);
  const FileRemover Remover(Log);
  std::string Complaint;
  sys::ExecuteAndWait(Program,
                      {Program, "--load=" + pluginPath(), "--config={}",
                       "--checks=-*,cuda-*,thrust-*", "--list-checks"},
                      std::nullopt, {"", Log.str(), Log.str()},
                      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Complaint);
  const std::string Said = readFileOrEmpty(Log);
  const auto Missing = find_if(checkNames(), [&](const std::string &Name) {
    return !StringRef(Said).contains(" " + Name + "\n");
  });
  if (Missing == checkNames().end())
    return Error::success();
  if (Complaint.empty())
    Complaint = StringRef(Said).starts_with("Enabled checks")
                    ? "it lacks " + *Missing
                    : StringRef(Said).split('\n').first.str();
  return createStringError("'" + Program + "' does not load the plugin '" +
                           pluginPath() + "': " + Complaint);
}

} // namespace thrust_tidy
