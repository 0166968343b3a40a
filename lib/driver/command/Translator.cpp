#include "lib/driver/command/Translator.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Launchers.h"
#include "lib/driver/command/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <algorithm>
#include <map>

using namespace llvm;

namespace thrust_tidy {

namespace {

/// The program that takes some flags.
enum class Reader : std::uint8_t { Nvcc, Host, FrontEnd };

class Translator {
public:
  Translator(Command &Cmd, StringRef Folder, std::set<std::string> &Unknown)
      : Cmd(Cmd), Folder(Folder), Unknown(Unknown) {}

  Error read(ArrayRef<std::string> Flags, Reader For, unsigned Depth);

private:
  Error forward(std::vector<std::string> Flags, Reader For, unsigned Depth);
  void apply(Effect What, const std::string &Value);
  std::string pathIfExists(const std::string &Name) const;

  Command &Cmd;
  StringRef Folder;
  std::set<std::string> &Unknown;
  /// The last option forwarded to each reader, if its value is still to come.
  std::map<Reader, std::string> Unfinished;
};

} // namespace

static constexpr unsigned MaxNesting = 16;

/// The newest architecture in text such as "sm_80,sm_90a".
static Architecture newestArchitecture(StringRef Text) {
  Architecture Newest;
  while (!Text.empty()) {
    Text = Text.split('_').second;
    Architecture Next;
    if (Text.consumeInteger(10, Next.Number) || Next.Number >= 1000)
      continue;
    if (Text.starts_with("a"))
      Next.Features = Architecture::Suffix::Specific;
    else if (Text.starts_with("f"))
      Next.Features = Architecture::Suffix::Family;
    Newest = std::max(Newest, Next);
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
    if (const std::string Path = pathIfExists(Value);
        !is_contained(Cmd.ForcedIncludes, Path))
      Cmd.ForcedIncludes.push_back(Path);
    return;
  case Effect::Precompiled:
    // The header that it was made from usually lies beside it.
    if (const std::string Header =
            joinPath(Folder, StringRef(Value).rsplit('.').first);
        isHeader(Header) && sys::fs::exists(Header))
      apply(Effect::Force, Header);
    return;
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
    Cmd.Gpu = std::max(Cmd.Gpu, newestArchitecture(Value));
    return;
  case Effect::GenerateCode:
    // The source is read for the virtual architecture, whatever the code is.
    if (StringRef(Value).ltrim('"').starts_with("arch="))
      apply(Effect::Architecture, Value);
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
  case Effect::FrontEndFlag:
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

/// A compiler joins all that it forwards, so an option may come in two parts.
Error Translator::forward(std::vector<std::string> Flags, Reader For,
                          unsigned Depth) {
  if (std::string Start = std::exchange(Unfinished[For], ""); !Start.empty())
    Flags.insert(Flags.begin(), std::move(Start));
  return read(Flags, For, Depth + 1);
}

Error Translator::read(ArrayRef<std::string> Flags, Reader For,
                       unsigned Depth) {
  if (Depth > MaxNesting)
    return createStringError("an options file includes itself");
  while (!Flags.empty()) {
    const std::string &First = Flags.front();
    const Option Next = takeOption(Flags, For == Reader::Nvcc);
    if (Next.LacksValue)
      Unfinished[For] = First;
    // The front end has hundreds of options, few of which change the source.
    if (Next.LacksValue ||
        (For == Reader::FrontEnd && Next.What == Effect::Unknown))
      continue;
    if (Next.What == Effect::HostFlags)
      if (Error Failed = forward(splitCommand(join(Next.Values, " ")),
                                 Reader::Host, Depth))
        return Failed;
    if (Next.What == Effect::FrontEndFlag)
      if (Error Failed = forward(Next.Values, Reader::FrontEnd, Depth))
        return Failed;
    for (const std::string &Value : Next.Values) {
      apply(Next.What, Value);
      if (Next.What != Effect::OptionsFile)
        continue;
      Expected<std::string> Text = readText(joinPath(Folder, Value));
      if (!Text)
        return createStringError("cannot read the options file " +
                                 toString(Text.takeError()));
      if (Error Failed = read(splitCommand(*Text), For, Depth + 1))
        return Failed;
    }
  }
  return Error::success();
}

Error addFlags(Command &Cmd, ArrayRef<std::string> Flags, StringRef Folder,
               std::set<std::string> &Unknown) {
  return Translator(Cmd, Folder, Unknown)
      .read(Flags, Cmd.Nvcc ? Reader::Nvcc : Reader::Host, 0);
}

/// The flags of \p Line, with those that come from variables.
static std::vector<std::string> allFlags(const CompilerCall &Line) {
  std::vector<std::string> Flags;
  const auto AddVariable = [&](StringRef Name) {
    if (Line.Kind != CompilerKind::Host)
      append_range(Flags, splitCommand(Line.variable(Name)));
  };
  const std::string HostCompiler = Line.variable(
      Line.Kind == CompilerKind::NvccWrapper ? "NVCC_WRAPPER_DEFAULT_COMPILER"
                                             : "NVCC_CCBIN");
  if (Line.Kind != CompilerKind::Host && !HostCompiler.empty())
    append_values(Flags, "-ccbin", HostCompiler);
  AddVariable("NVCC_PREPEND_FLAGS");
  append_range(Flags, Line.Flags);
  AddVariable("NVCC_APPEND_FLAGS");
  // nvcc.profile adds the toolkit's folders to these.
  AddVariable("INCLUDES");
  AddVariable("SYSTEM_INCLUDES");
  // Clang reads the linter's own environment, but not the line's.
  for (const auto &[Name, Flag] :
       {std::pair("CPATH", "-I"),
        std::pair("CPLUS_INCLUDE_PATH", "-isystem")}) {
    const std::string List = Line.Variables.lookup(Name);
    for (const StringRef Folder : split(List, ':'))
      if (!Folder.empty())
        append_values(Flags, Flag, Folder.str());
  }
  return Flags;
}

Expected<Command> translate(StringRef File, ArrayRef<std::string> Line,
                            StringRef Folder, std::set<std::string> &Unknown) {
  const CompilerCall Found = findCompiler(Line);
  const StringRef Name = Found.Compiler;
  if (Name.empty())
    return createStringError("the compile command of '" + File + "' is empty");
  const std::string Compiler =
      Name.contains('/') ? joinPath(Folder, Name) : Name.str();
  Command Cmd{File.str(), languageOf(File), Found.Kind != CompilerKind::Host};
  if (!Cmd.Nvcc) {
    Cmd.HostCompiler = Compiler;
    if (Cmd.Lang == Language::C && sys::path::filename(Name).contains("++"))
      Cmd.Lang = Language::Cxx;
  } else if (Found.Kind == CompilerKind::Nvcc && Name.contains('/')) {
    Cmd.ToolkitRoot =
        sys::path::parent_path(sys::path::parent_path(realPath(Compiler)));
  }
  if (Error Failed = addFlags(Cmd, allFlags(Found), Folder, Unknown))
    return Failed;
  if (Found.Kind == CompilerKind::NvccWrapper && Cmd.Lang == Language::Cxx)
    Cmd.Lang = Language::Cuda;
  return Cmd;
}

} // namespace thrust_tidy
