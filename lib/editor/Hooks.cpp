// Where thrust-clangd differs from clangd. LLVM installs clangd's libraries
// without their headers, so the linker sends clangd's calls of a few functions
// here: CMakeLists.txt gives each symbol in this file to --wrap. All of them
// take only types of Clang's public headers, and if one changes the link fails.

#include "clang-tidy/GlobList.h"
#include "lib/driver/project/Config.h"
#include "lib/editor/CompileCommands.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tooling::CompileCommand;

/// Declares the original as real##Name, and begins its replacement.
#define HOOK(Symbol, Result, Name, ...)                                        \
  Result real##Name(__VA_ARGS__) asm("__real_" Symbol);                        \
  Result hook##Name(__VA_ARGS__) asm("__wrap_" Symbol);                        \
  Result hook##Name(__VA_ARGS__)

namespace thrust_tidy {

// Every command passes here, before .clangd edits it.
HOOK("_ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9"
     "StringRefE",
     void, Mangle, const void *Mangler, CompileCommand &Cmd, StringRef File) {
  adaptCommand(Cmd, File);
  realMangle(Mangler, Cmd, File);
}

// A header takes the command of an open file that includes it. Clang would drop
// the language if the header's extension has one.
HOOK("_ZN5clang7tooling22transferCompileCommandENS0_14CompileCommandEN4llvm9"
     "StringRefE",
     CompileCommand, Transfer, CompileCommand Cmd, StringRef File) {
  const bool Cuda = is_contained(Cmd.CommandLine, "--cuda-host-only");
  Cmd = realTransfer(std::move(Cmd), File);
  if (Cuda)
    Cmd.CommandLine.insert(find(Cmd.CommandLine, "--"),
                           {"-xcuda", "-Wno-pragma-once-outside-header"});
  return Cmd;
}

// The commands name headers that exist only in memory.
HOOK("_ZN4llvm3vfs24createPhysicalFileSystemEv",
     std::unique_ptr<vfs::FileSystem>, FileSystem, void) {
  const auto Support = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const auto &[Path, Contents] : supportFilesInUse())
    Support->addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Contents));
  auto Both = std::make_unique<vfs::OverlayFileSystem>(Support);
  Both->pushOverlay(realFileSystem());
  return Both;
}

// clangd runs only the checks that its authors have timed.
HOOK("_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE", std::optional<bool>,
     IsFast, StringRef Check) {
  static const std::vector<std::string> Ours = checkNames();
  return is_contained(Ours, Check) ? true : realIsFast(Check);
}

using Provider = function_ref<void(ClangTidyOptions &, StringRef)>;

// Our checks are those of the linter, as .clangd then adds and removes them.
HOOK("_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy"
     "16ClangTidyOptionsENS1_9StringRefEEEES6_",
     ClangTidyOptions, TidyOptions, Provider Provide, StringRef File) {
  ClangTidyOptions Options = realTidyOptions(Provide, File);
  if (!Provide)
    return Options;
  std::optional<ClangTidyOptions> Ours = expectedToOptional(
      configFor(sys::path::parent_path(realPath(File)), "", ""));
  if (!Ours)
    Ours = cantFail(configFor("", "", ""));
  // No .clang-tidy lies above the root, and .clangd goes by the open file.
  Provide(*Ours, "/");
  const clang::tidy::GlobList Enabled(Ours->Checks.value_or(""));
  // At each edit, clangd tries every glob on each of its hundreds of checks.
  std::string Checks = Options.Checks.value_or("") + ",cuda-*,thrust-*";
  for (const std::string &Check : checkNames())
    if (!Enabled.contains(Check))
      Checks += ",-" + Check;
  Options.Checks = Checks;
  return Options;
}

} // namespace thrust_tidy
