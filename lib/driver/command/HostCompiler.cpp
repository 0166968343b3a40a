#include "lib/driver/command/HostCompiler.h"
#include "lib/driver/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace thrust_tidy {

/// The folder lib/gcc/TARGET/VERSION of the GCC at \p Program, or nothing.
static std::string installationOf(StringRef Program) {
  const StringRef Name = sys::path::filename(Program);
  if (Name.contains("clang"))
    return "";
  VersionTuple Named;
  if (Named.tryParse(Name.rsplit('-').second))
    Named = {};
  const StringRef Prefix =
      sys::path::parent_path(sys::path::parent_path(Program));
  const Triple Host(sys::getProcessTriple());
  std::string Best;
  VersionTuple BestVersion;
  for (const std::string &Target : listFolder(Prefix + "/lib/gcc")) {
    if (Triple(sys::path::filename(Target)).getArch() != Host.getArch())
      continue;
    for (const std::string &Folder : listFolder(Target)) {
      VersionTuple Version;
      if (Version.tryParse(sys::path::filename(Folder)) ||
          Version < BestVersion || !sys::fs::exists(Folder + "/crtbegin.o") ||
          (!Named.empty() && Named.getMajor() != Version.getMajor()))
        continue;
      Best = Folder;
      BestVersion = Version;
    }
  }
  return Best;
}

static std::vector<std::string> searchFor(StringRef Compiler) {
  std::string Wanted = Compiler.empty() ? "g++" : Compiler.str();
  if (sys::path::is_absolute(Wanted) && sys::fs::is_directory(Wanted))
    Wanted = joinPath(Wanted, "g++");
  const ErrorOr<std::string> Program = sys::findProgramByName(Wanted);
  const std::string Folder = Program ? installationOf(realPath(*Program)) : "";
  if (Folder.empty())
    return {};
  std::vector<std::string> Arguments{"-idirafter", Folder + "/include"};
  if (!Compiler.empty())
    Arguments.push_back("--gcc-install-dir=" + Folder);
  return Arguments;
}

std::vector<std::string> hostCompilerArguments(StringRef Compiler) {
  static StringMap<std::vector<std::string>> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Compiler);
  if (IsNew)
    Entry->second = searchFor(Compiler);
  return Entry->second;
}

} // namespace thrust_tidy
