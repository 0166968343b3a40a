#include "lib/driver/command/Command.h"
#include "lib/driver/Build.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/HostCompiler.h"
#include "lib/driver/command/Support.h"
#include "clang/Basic/Cuda.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace thrust_tidy {

/// The oldest architecture of CUDA 13, and its default.
static constexpr unsigned DefaultArchitecture = 75;

static constexpr const char *CcclPrefixes[] = {"thrust/", "cub/", "cuda/std/",
                                               "cuda/__", "nv/"};

static bool isCxxSource(StringRef File) {
  return is_contained({".cpp", ".cc", ".cxx", ".c++", ".C"},
                      sys::path::extension(File));
}

Language languageOf(StringRef File) {
  if (File.ends_with(".c"))
    return Language::C;
  return isCxxSource(File) ? Language::Cxx : Language::Cuda;
}

bool isSource(StringRef File) {
  return File.ends_with_insensitive(".cu") || File.ends_with(".c") ||
         isCxxSource(File);
}

bool isHeader(StringRef File) {
  return is_contained({".cuh", ".CUH", ".h", ".hpp", ".hxx", ".hh", ".inl",
                       ".inc", ".tpp", ".ipp", ".cuinl"},
                      sys::path::extension(File));
}

StringRef macroName(StringRef Flag) {
  return Flag.slice(2, Flag.find_first_of("=("));
}

bool isForLibraries(StringRef Macro) {
  const auto StartsIt = [&](StringRef Start) {
    return Macro.starts_with(Start);
  };
  return any_of(ArrayRef<StringRef>{"_", "NDEBUG", "THRUST_", "CUB_", "CCCL_",
                                    "CUDA_API_", "CUDA_NO_", "LIBCUDACXX_"},
                StartsIt);
}

std::vector<std::string> includeVariableFolders() {
  std::vector<std::string> Folders;
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    if (const std::string List = sys::Process::GetEnv(Name).value_or("");
        !List.empty())
      for (const StringRef Folder : split(List, ':'))
        Folders.push_back(realPath(Folder.empty() ? "." : Folder));
  return Folders;
}

bool holdsCccl(StringRef Folder) {
  return sys::fs::exists(Folder + "/thrust/version.h") ||
         sys::fs::exists(Folder + "/cub/cub.cuh") ||
         sys::fs::exists(Folder + "/cuda/std/version");
}

bool isCcclName(StringRef Name) {
  return any_of(CcclPrefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

/// The newest architecture up to \p Wanted that this Clang knows.
static std::string architectureName(Architecture Wanted) {
  for (; Wanted.Number != 0; Wanted = {Wanted.Number - 1}) {
    const std::string Plain = "sm_" + std::to_string(Wanted.Number);
    const bool IsSpecific = Wanted.Features == Architecture::Suffix::Specific;
    for (const std::string &Name : {IsSpecific ? Plain + "a" : Plain, Plain})
      if (clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(Name)))
        return Name;
  }
  return architectureName({DefaultArchitecture});
}

/// What nvcc defines on the device side for a suffix.
static std::vector<std::string> featureMacros(const Command &Cmd) {
  const std::string Number = std::to_string(Cmd.Gpu.Number);
  const bool IsSpecific = Cmd.Gpu.Features == Architecture::Suffix::Specific;
  std::vector<std::string> Macros;
  if (IsSpecific)
    Macros.push_back("-D__CUDA_ARCH_FEAT_SM" + Number + "_ALL=1");
  if (Cmd.Gpu.Features == Architecture::Suffix::None ||
      Cmd.Kit.Version < VersionTuple(12, 9))
    return Macros;
  Macros.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Number + "0");
  if (IsSpecific)
    Macros.push_back("-D__CUDA_ARCH_SPECIFIC__=" + Number + "0");
  return Macros;
}

/// Clang's own search for a toolkit knows few layouts, so it is told all.
static std::vector<std::string> cudaArguments(const Command &Cmd, Side Parsed,
                                              StringRef SupportFolder) {
  std::vector<std::string> Arguments{
      "-nocudainc",
      "-nocudalib",
      "--no-cuda-version-check",
      "-Wno-unknown-cuda-version",
      "--cuda-path=" + Cmd.Kit.Root,
      "-Xclang",
      "-target-sdk-version=" + Cmd.Kit.Version.getAsString(),
      "-isystem",
      joinPath(resourceFolder(), "include/cuda_wrappers")};
  if (Parsed == Side::Host)
    Arguments.emplace_back("--cuda-host-only");
  else
    append_values(Arguments, "--cuda-device-only",
                  "--cuda-gpu-arch=" + architectureName(Cmd.Gpu));
  if (Cmd.Nvcc && Parsed == Side::Device)
    append_range(Arguments, featureMacros(Cmd));
  if (Cmd.Nvcc)
    Arguments.push_back(
        "-D__THRUST_TIDY_CUDA_VERSION=" +
        std::to_string((Cmd.Kit.Version.getMajor() * 1000) +
                       (Cmd.Kit.Version.getMinor().value_or(0) * 10)));
  for (const std::string &Header : implicitHeaders(Cmd, SupportFolder))
    append_values(Arguments, "-include", Header);
  return Arguments;
}

static void appendEach(std::vector<std::string> &Arguments, const char *Flag,
                       ArrayRef<std::string> Values) {
  for (const std::string &Value : Values)
    append_values(Arguments, Flag, Value);
}

static const char *languageName(Language Lang) {
  if (Lang == Language::C)
    return "c";
  return Lang == Language::Cxx ? "c++" : "cuda";
}

std::vector<std::string> clangArguments(const Command &Cmd, Side Parsed,
                                        StringRef SupportFolder) {
  const bool IsC = Cmd.Lang == Language::C;
  std::vector<std::string> Arguments{
      joinPath(llvmToolsFolder(), IsC ? "clang" : "clang++"), "-x",
      languageName(Cmd.Lang), "-resource-dir=" + resourceFolder().str(),
      // Some of Clang's warnings are errors, on code that nvcc and GCC accept.
      "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking"};
  if (!Cmd.Standard.empty() && StringRef(Cmd.Standard).contains("++") != IsC)
    Arguments.push_back("-std=" + Cmd.Standard);
  else if (!IsC)
    Arguments.emplace_back("-std=gnu++17");
  append_range(Arguments, Cmd.Flags);
  append_range(Arguments, Cmd.Macros);
  appendEach(Arguments, "-iquote", Cmd.QuoteFolders);
  appendEach(Arguments, "-I", Cmd.IncludeFolders);
  if (any_of(Cmd.IncludeFolders, holdsCccl) ||
      any_of(includeVariableFolders(), holdsCccl))
    for (const char *Prefix : CcclPrefixes)
      Arguments.push_back(std::string("--system-header-prefix=") + Prefix);
  if (const std::string First = interposedFolder(Cmd, SupportFolder);
      !First.empty())
    append_values(Arguments, "-isystem", First);
  appendEach(Arguments, "-isystem", Cmd.SystemFolders);
  for (const std::string &Folder : Cmd.Kit.Includes)
    // Searching it early would break the C++ library's #include_next.
    if (Folder != "/usr/include")
      append_values(Arguments, "-isystem", Folder);
  if (Cmd.Lang == Language::Cuda)
    append_range(Arguments, cudaArguments(Cmd, Parsed, SupportFolder));
  append_range(Arguments, hostCompilerArguments(Cmd.HostCompiler));
  append_values(Arguments, "-idirafter", joinPath(SupportFolder, "fallback"));
  appendEach(Arguments, "-include", Cmd.ForcedIncludes);
  append_values(Arguments, "-fsyntax-only", Cmd.File);
  return Arguments;
}

} // namespace thrust_tidy
