#include "lib/driver/parse/ResultCache.h"
#include "lib/driver/Build.h"
#include "lib/driver/cache/Archive.h"
#include "lib/driver/parse/SourceView.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace thrust_tidy {

std::string describeParse(const Command &Cmd, Side Parsed) {
  std::vector<std::string> Parts = clangArguments(Cmd, Parsed, VirtualFolder);
  append_values(Parts, toolVersion().str(), clang::getClangFullVersion(),
                programKey());
  for (const char *Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Parts.push_back(sys::Process::GetEnv(Variable).value_or(""));
  // Their folders may be relative.
  append_range(Parts, includeVariableFolders());
  return pack(Parts);
}

const std::string &programKey() {
  static const std::string Key = [] {
    const auto Program = MemoryBuffer::getFile(
        sys::fs::getMainExecutable(nullptr, nullptr), /*IsText=*/false,
        /*RequiresNullTerminator=*/false);
    return keyOf(Program ? (*Program)->getBuffer() : "");
  }();
  return Key;
}

std::string ResultCache::keyOfCheck(const Unit &Subject, Side Parsed) const {
  std::vector<std::string> Options;
  for (const auto &Option : Subject.Options.CheckOptions)
    Options.push_back(pack(Option.getKey().str(), Option.getValue().Value,
                           Option.getValue().Priority));
  sort(Options);
  return keyOf(pack(keyOfCompile(Subject.Cmd, Parsed), Subject.Options.Checks,
                    Options, Subject.Imported, Subject.KeepsFacts));
}

/// With the source's text in the key, going back to a branch is a hit.
std::string ResultCache::keyOfCompile(const Command &Cmd, Side Parsed) const {
  return keyOf(
      pack(describeParse(Cmd, Parsed), currentText(Cmd.File, Changes)));
}

std::optional<Pass> ResultCache::find(const std::string &Key) {
  const std::optional<StoredEntry> Entry = Entries.get(Key);
  std::optional<Pass> Old = Entry ? unpack<Pass>(Entry->Bytes) : std::nullopt;
  if (!Old || !Checker.unchanged(Old->Read.Inputs) ||
      !all_of(Old->Read.SharedKeys,
              [&](const std::string &List) { return Shared.unchanged(List); }))
    return std::nullopt;
  return Old;
}

void ResultCache::add(const std::string &Key, const Pass &Fresh) const {
  // Without a parse, nothing records what the result depends on.
  if (!Fresh.Read.Inputs.empty())
    Entries.put(Key, pack(Fresh));
}

} // namespace thrust_tidy
