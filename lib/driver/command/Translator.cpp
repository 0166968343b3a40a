#include "lib/driver/command/Translator.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <algorithm>

using namespace llvm;

namespace thrust_tidy {

namespace {

class Translator {
public:
  Translator(Command &Cmd, StringRef Folder, std::set<std::string> &Unknown)
      : Cmd(Cmd), Folder(Folder), Unknown(Unknown) {}

  Error read(ArrayRef<std::string> Flags, bool Nvcc, unsigned Depth);

private:
  void apply(Effect What, const std::string &Value);
  std::string pathIfExists(const std::string &Name) const;

  Command &Cmd;
  StringRef Folder;
  std::set<std::string> &Unknown;
};

} // namespace

static constexpr unsigned MaxNesting = 16;

/// The newest architecture in text such as "code=[compute_80,sm_90a]".
static unsigned newestArchitecture(StringRef Text) {
  unsigned Newest = 0;
  while (!Text.empty()) {
    Text = Text.split('_').second;
    unsigned Number = 0;
    if (!Text.consumeInteger(10, Number) && Number < 1000)
      Newest = std::max(Newest, Number);
  }
  return Newest;
}

/// Some names are looked up in the command's folder first, then on a path.
std::string Translator::pathIfExists(const std::string &Name) const {
  std::string Path = joinPath(Folder, Name);
  return sys::fs::exists(Path) ? Path : Name;
}

void Translator::apply(Effect What, const std::string &Value) {
  switch (What) {
  case Effect::Define:
    return Cmd.Macros.push_back("-D" + Value);
  case Effect::Undefine:
    return Cmd.Macros.push_back("-U" + Value);
  case Effect::Quote:
    return Cmd.QuoteFolders.push_back(joinPath(Folder, Value));
  case Effect::Include:
    return Cmd.IncludeFolders.push_back(realPath(joinPath(Folder, Value)));
  case Effect::System:
    return Cmd.SystemFolders.push_back(realPath(joinPath(Folder, Value)));
  case Effect::After:
    return Cmd.Flags.push_back("-idirafter" + joinPath(Folder, Value));
  case Effect::Sysroot:
    return Cmd.Flags.push_back("--sysroot=" + joinPath(Folder, Value));
  case Effect::Target:
    return Cmd.Flags.push_back("--target=" + Value);
  case Effect::Force:
    return Cmd.ForcedIncludes.push_back(pathIfExists(Value));
  case Effect::HostCompiler:
    Cmd.HostCompiler = pathIfExists(Value);
    return;
  case Effect::Toolkit:
    Cmd.ToolkitRoot = joinPath(Folder, Value);
    return;
  case Effect::Language:
    if (Value == "cu" || Value == "cuda")
      Cmd.Lang = Language::Cuda;
    else if (Value == "c" || Value == "c++")
      Cmd.Lang = Value == "c" ? Language::C : Language::Cxx;
    return;
  case Effect::Standard:
    Cmd.Standard = Value;
    return;
  case Effect::Architecture:
    Cmd.Architecture = std::max(Cmd.Architecture, newestArchitecture(Value));
    return;
  case Effect::Relocatable:
    if (Value != "false")
      append_values(Cmd.Flags, "-fgpu-rdc", "-D__CUDACC_RDC__");
    return;
  case Effect::Stream:
    if (Value == "per-thread")
      apply(Effect::Define, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    return;
  case Effect::TemplateDepth:
    return Cmd.Flags.push_back("-ftemplate-depth=" + Value);
  case Effect::ExtendedLambda:
    return apply(Effect::Define, "__CUDACC_EXTENDED_LAMBDA__");
  case Effect::RelaxedConstexpr:
    return apply(Effect::Define, "__CUDACC_RELAXED_CONSTEXPR__");
  case Effect::OpenMP:
    // The loops are analysed as the sequential code that they also are.
    return apply(Effect::Define, "_OPENMP=201511");
  case Effect::Keep:
    return Cmd.Flags.push_back(Value);
  case Effect::Unknown:
    Unknown.insert(Value);
    return;
  case Effect::Ignore:
  case Effect::HostFlags:
  case Effect::OptionsFile:
    return;
  }
}

std::vector<std::string> splitCommand(StringRef Text) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

Error Translator::read(ArrayRef<std::string> Flags, bool Nvcc, unsigned Depth) {
  if (Depth > MaxNesting)
    return createStringError("an options file includes itself");
  while (!Flags.empty()) {
    const Option Next = takeOption(Flags, Nvcc);
    if (Next.What == Effect::HostFlags)
      if (Error Failed =
              read(splitCommand(join(Next.Values, " ")), false, Depth + 1))
        return Failed;
    for (const std::string &Value : Next.Values) {
      apply(Next.What, Value);
      if (Next.What != Effect::OptionsFile)
        continue;
      Expected<std::string> Text = readText(joinPath(Folder, Value));
      if (!Text)
        return createStringError("cannot read the options file " +
                                 toString(Text.takeError()));
      if (Error Failed = read(splitCommand(*Text), Nvcc, Depth + 1))
        return Failed;
    }
  }
  return Error::success();
}

Error addFlags(Command &Cmd, ArrayRef<std::string> Flags, StringRef Folder,
               std::set<std::string> &Unknown) {
  return Translator(Cmd, Folder, Unknown).read(Flags, Cmd.Nvcc, 0);
}

/// Whether \p Word comes before the compiler: a launcher or a variable.
static bool isPrefix(StringRef Word) {
  return is_contained({"ccache", "sccache", "distcc", "icecc", "buildcache",
                       "env", "time"},
                      sys::path::filename(Word)) ||
         Word.split('/').first.contains('=');
}

Expected<Command> translate(StringRef File, ArrayRef<std::string> Line,
                            StringRef Folder, std::set<std::string> &Unknown) {
  const auto IsNvcc = [](StringRef Word) {
    return sys::path::filename(Word).starts_with("nvcc");
  };
  Line = Line.drop_while(isPrefix);
  if (Line.size() > 1 && IsNvcc(Line[1]))
    Line = Line.drop_front();
  if (Line.empty())
    return createStringError("the compile command of '" + File + "' is empty");
  const StringRef Name = Line.front();
  const std::string Compiler =
      Name.contains('/') ? joinPath(Folder, Name) : Name.str();
  Command Cmd{File.str(), languageOf(File), IsNvcc(Compiler)};
  if (!Cmd.Nvcc) {
    Cmd.HostCompiler = Compiler;
    if (Cmd.Lang == Language::C && sys::path::filename(Name).contains("++"))
      Cmd.Lang = Language::Cxx;
  } else if (Name.contains('/')) {
    Cmd.ToolkitRoot =
        sys::path::parent_path(sys::path::parent_path(realPath(Compiler)));
  }
  if (Error Failed = addFlags(Cmd, Line.drop_front(), Folder, Unknown))
    return Failed;
  return Cmd;
}

} // namespace thrust_tidy
