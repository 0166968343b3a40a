#include "lib/driver/command/Support.h"
#include "lib/driver/Build.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace thrust_tidy {

static constexpr StringLiteral DeductionGuides = R"(
// Clang refuses CCCL's deduction guides that are for the host alone. A function
// with no attribute is the host's too.
#if __cplusplus >= 201703L && __has_include(<cuda/std/string_view>) && \
    __has_include(<cuda/std/__cccl/execution_space.h>)
#include <cuda/std/__cccl/execution_space.h>
#undef _CCCL_HOST
#define _CCCL_HOST
#endif
)";

static constexpr StringLiteral CurandKernels = R"(
// Clang includes this header in every source, and nvcc does not. It declares
// two built-in variables again, which must keep Clang's types.
#ifdef __THRUST_TIDY_IN_SOURCE
#ifndef CURAND_MTGP32_KERNEL_H
#pragma push_macro("dim3")
#pragma push_macro("uint3")
#define dim3 __cuda_builtin_blockDim_t
#define uint3 __cuda_builtin_threadIdx_t
#include_next <curand_mtgp32_kernel.h>
#pragma pop_macro("dim3")
#pragma pop_macro("uint3")
#endif
#endif
)";

/// They find curand_mtgp32_kernel.h beside them, and not on the include path.
static constexpr const char *CurandIncluders[] = {
    "curand_discrete2.h", "curand_kernel.h",  "curand_lognormal.h",
    "curand_normal.h",    "curand_poisson.h", "curand_uniform.h"};

/// Whether the headers that nvcc includes by itself are meant to see \p Macro.
static bool isForRuntime(StringRef Macro) {
  return Macro != "CUDA_VERSION" &&
         (isForLibraries(Macro) || Macro.starts_with("CUDA_") ||
          Macro.starts_with("cuda") || Macro.starts_with("NV_"));
}

/// Named after its text, so that commands share a path only if they agree.
static std::pair<std::string, std::string>
generated(StringRef SupportFolder, StringRef Stem, const std::string &Text) {
  return {joinPath(SupportFolder,
                   Stem + "-" + utohexstr(xxh3_64bits(Text), true) + ".cuh"),
          Text};
}

/// The paths and texts of the implicit headers that are ours.
static std::vector<std::pair<std::string, std::string>>
prelude(const Command &Cmd, StringRef Folder) {
  const std::string System = "#pragma clang system_header\n";
  const std::pair Guides(joinPath(Folder, "deduction_guides.cuh"),
                         System + DeductionGuides.str());
  if (!Cmd.Nvcc)
    return {Guides};
  std::string Constants = System + "// nvcc does not include these.\n";
  for (const std::string &Macro : Cmd.Kit.MathConstants)
    Constants += "#undef " + Macro + "\n";
  std::vector<std::pair<std::string, std::string>> Files{
      {joinPath(Folder, "nvcc_dialect.cuh"), dialectHeader().str()},
      Guides,
      generated(Folder, "math_constants", Constants)};

  // Clang's headers have names such as N that nvcc's leave to the user.
  std::set<std::string> Hidden;
  for (const StringRef Flag : Cmd.Macros)
    if (const StringRef Name = macroName(Flag);
        Flag.starts_with("-D") && !Name.empty() && !isForRuntime(Name) &&
        all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
      Hidden.insert(Name.str());
  if (Hidden.empty())
    return Files;
  std::string Hide = System;
  std::string Restore = System;
  for (const std::string &Name : Hidden) {
    Hide +=
        (Twine("#pragma push_macro(\"") + Name + "\")\n#undef " + Name + "\n")
            .str();
    Restore += "#pragma pop_macro(\"" + Name + "\")\n";
  }
  Files.insert(Files.begin(), generated(Folder, "hide_macros", Hide));
  Files.push_back(generated(Folder, "restore_macros", Restore));
  return Files;
}

Overlay supportFiles(const Command &Cmd, StringRef SupportFolder) {
  Overlay Files{
      {joinPath(SupportFolder, "nvcc_dialect.cuh"), dialectHeader().str()},
      {joinPath(SupportFolder, PlainSharedHeader),
       "#pragma clang system_header\n#undef __shared__\n#define __shared__\n"},
      {joinPath(SupportFolder, "fallback/curand_mtgp32_kernel.h"),
       "// Clang includes this header, which a toolkit may lack.\n"},
      {joinPath(SupportFolder, "curand/curand_mtgp32_kernel.h"),
       CurandKernels.str()}};
  for (const std::string Name : CurandIncluders)
    Files[joinPath(SupportFolder, "curand/" + Name)] =
        "#include <curand_mtgp32_kernel.h>\n#include_next <" + Name + ">\n";
  for (auto &File : prelude(Cmd, SupportFolder))
    Files.insert(std::move(File));
  return Files;
}

std::vector<std::string> implicitHeaders(const Command &Cmd,
                                         StringRef SupportFolder) {
  std::vector<std::string> Headers;
  // The dialect includes it otherwise.
  if (!Cmd.Nvcc)
    Headers.emplace_back("__clang_cuda_runtime_wrapper.h");
  for (auto &File : prelude(Cmd, SupportFolder))
    Headers.push_back(std::move(File.first));
  return Headers;
}

std::string interposedFolder(const Command &Cmd, StringRef SupportFolder) {
  const auto HoldsCurand = [](const std::string &Folder) {
    return sys::fs::exists(Folder + "/curand_mtgp32_kernel.h");
  };
  return Cmd.Nvcc && Cmd.Lang == Language::Cuda &&
                 (any_of(Cmd.Kit.Includes, HoldsCurand) ||
                  any_of(Cmd.SystemFolders, HoldsCurand))
             ? joinPath(SupportFolder, "curand")
             : "";
}

} // namespace thrust_tidy
