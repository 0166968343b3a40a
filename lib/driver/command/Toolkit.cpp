#include "lib/driver/command/Toolkit.h"
#include "lib/driver/Build.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Wrapper.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

/// The value of a macro that \p Header defines as a number, or 0.
static unsigned macroValue(const Twine &Header, StringRef Macro) {
  const std::string Text = readFileOrEmpty(Header);
  StringRef Value =
      StringRef(Text).split(("#define " + Macro + " ").str()).second.ltrim();
  unsigned Number = 0;
  return Value.consumeInteger(10, Number) ? 0 : Number;
}

static std::vector<std::string> macrosOf(const Twine &Header) {
  const std::string Text = readFileOrEmpty(Header);
  std::vector<std::string> Names;
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front("#define "))
      Names.push_back(getToken(Line).first.split('(').first.str());
  return Names;
}

std::optional<Toolkit> toolkitAt(StringRef Root) {
  std::vector<std::string> Bases = listFolder(Root + "/targets");
  Bases.insert(Bases.begin(), Root.str());
  for (const std::string &Base : Bases) {
    if (Root.empty() || !sys::fs::exists(Base + "/include/cuda_runtime.h"))
      continue;
    const std::string Include = realPath(Base + "/include");
    const unsigned Version = macroValue(Include + "/cuda.h", "CUDA_VERSION");
    Toolkit Kit{realPath(Root),
                {Include},
                VersionTuple(Version / 1000, Version % 1000 / 10),
                macrosOf(Include + "/math_constants.h")};
    if (sys::fs::is_directory(Include + "/cccl"))
      Kit.Includes.push_back(Include + "/cccl");
    return Kit;
  }
  return std::nullopt;
}

std::optional<Toolkit> toolkitOfCompiler(StringRef Path) {
  const ErrorOr<std::string> Program = sys::findProgramByName(Path);
  if (!Program)
    return std::nullopt;
  const std::vector<std::string> Chain = followWrappers(*Program);
  for (const std::string &Link : reverse(Chain))
    for (const std::string &Spelling : {realPath(Link), Link})
      if (auto Kit = toolkitAt(
              sys::path::parent_path(sys::path::parent_path(Spelling))))
        return Kit;
  return std::nullopt;
}

Expected<Toolkit> findToolkit(StringRef Root) {
  if (!Root.empty()) {
    if (auto Kit = toolkitAt(Root))
      return *Kit;
    return createStringError("no CUDA toolkit in '" + Root +
                             "': it has no include/cuda_runtime.h");
  }
  for (const char *Variable : {"CUDA_PATH", "CUDA_HOME", "CUDAToolkit_ROOT"})
    if (auto Kit = toolkitAt(sys::Process::GetEnv(Variable).value_or("")))
      return *Kit;
  if (auto Kit = toolkitOfCompiler("nvcc"))
    return *Kit;
  std::vector<std::string> Places{
      sys::Process::GetEnv("CONDA_PREFIX").value_or(""), "/usr/local/cuda",
      "/opt/cuda", sys::path::parent_path(llvmToolsFolder()).str(), "/usr"};
  const std::vector<std::string> Local = listFolder("/usr/local");
  for (const std::string &Folder : reverse(Local))
    if (sys::path::filename(Folder).starts_with("cuda-"))
      Places.push_back(Folder);
  for (const std::string &Place : Places)
    if (auto Kit = toolkitAt(Place))
      return *Kit;
  return createStringError("no CUDA toolkit found; put nvcc on the PATH, set "
                           "CUDA_PATH or pass --cuda-path");
}

std::optional<VersionTuple> thrustVersion(const Toolkit &Kit) {
  for (const std::string &Include : Kit.Includes)
    if (const unsigned Number =
            macroValue(Include + "/thrust/version.h", "THRUST_VERSION"))
      return VersionTuple(Number / 100000, Number / 100 % 1000, Number % 100);
  return std::nullopt;
}

} // namespace thrust_tidy
