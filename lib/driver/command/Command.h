// What a compile command says about the meaning of a source.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_COMMAND_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_COMMAND_H

#include "lib/driver/Files.h"
#include "lib/driver/command/Toolkit.h"
#include "lib/model/Space.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace thrust_tidy {

enum class Language : std::uint8_t { C, Cxx, Cuda };

/// A virtual GPU architecture, such as compute_90a.
struct Architecture {
  /// In the order of their features.
  enum class Suffix : std::uint8_t { None, Family, Specific };

  /// 0 for none.
  unsigned Number = 0;
  Suffix Features = Suffix::None;

  bool operator<(const Architecture &Other) const {
    return std::pair(Number, Features) <
           std::pair(Other.Number, Other.Features);
  }
};

/// All paths are absolute, so a command means the same in every folder.
struct Command {
  std::string File;
  Language Lang = Language::Cuda;
  /// Whether the source is written for nvcc, not for Clang's CUDA.
  bool Nvcc = true;
  /// As -std takes it; empty for the default.
  std::string Standard;
  /// The newest one named.
  Architecture Gpu;
  /// The toolkit and host compiler that the command names, if any.
  std::string ToolkitRoot;
  std::string HostCompiler;
  Toolkit Kit;
  /// "-DNAME=VALUE" and "-UNAME", in order.
  std::vector<std::string> Macros;
  std::vector<std::string> QuoteFolders;
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> SystemFolders;
  std::vector<std::string> ForcedIncludes;
  /// Clang flags that change the language or the target.
  std::vector<std::string> Flags;
  /// Equal for the sources of one program or library; empty if not known.
  std::string Target;
};

/// The language that a compiler takes \p File to be in; headers are CUDA.
Language languageOf(llvm::StringRef File);
bool isSource(llvm::StringRef File);
bool isHeader(llvm::StringRef File);

/// NAME in "-DNAME(X)=VALUE" or "-UNAME".
llvm::StringRef macroName(llvm::StringRef Flag);

/// Whether \p Macro is of those that configure libraries, by its name.
bool isForLibraries(llvm::StringRef Macro);

/// The folders of CPATH and its like, which Clang searches by itself.
std::vector<std::string> includeVariableFolders();

/// Whether \p Folder holds a copy of Thrust, CUB or libcu++.
bool holdsCccl(llvm::StringRef Folder);
/// Whether a header included as \p Name would be one of theirs.
bool isCcclName(llvm::StringRef Name);

/// The Clang command that parses one side of \p Cmd. The files of
/// \c supportFiles must be in \p SupportFolder.
std::vector<std::string> clangArguments(const Command &Cmd, Side Parsed,
                                        llvm::StringRef SupportFolder);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_COMMAND_H
