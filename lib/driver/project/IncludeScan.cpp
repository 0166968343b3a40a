#include "lib/driver/project/IncludeScan.h"
#include "lib/source/Lexing.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
namespace directives = clang::dependency_directives_scan;

namespace thrust_tidy {

static bool mentionsCuda(StringRef Source) {
  static constexpr StringLiteral Signs[] = {
      "cuda",   "thrust", "__global__", "__device__", "__constant__",
      "cublas", "<cub/",  "<rmm/",      "cuMem"};
  return any_of(Signs, [&](StringRef Sign) { return Source.contains(Sign); });
}

/// The headers in `__has_include(...)`, each with its delimiters.
static std::vector<StringRef> testedHeaders(StringRef Text) {
  std::vector<StringRef> Names;
  while (!(Text = Text.split("__has_include").second).empty())
    if (StringRef Name = Text.ltrim(); Name.consume_front("("))
      if (Name = Name.split(')').first.trim(); Name.size() > 2)
        Names.push_back(Name);
  return Names;
}

static size_t countLeadingIncludes(StringRef Text) {
  const std::string Head = openingDirectives(Text).str();
  const std::vector<Word> Words = lexWords(Head);
  size_t Count = 0;
  StringRef Guard;
  for (size_t At = 0; At + 2 < Words.size(); ++At) {
    if (!Words[At].StartsLine)
      continue;
    const StringRef Name = Words[At + 1].Text;
    const Word &Operand = Words[At + 2];
    if (Name == "include" && !Operand.is(clang::tok::raw_identifier))
      ++Count;
    else if (Name == "ifndef" && Count == 0 && Guard.empty())
      Guard = Operand.Text;
    else if (Operand.Text != (Name == "pragma"   ? "once"
                              : Name == "define" ? Guard
                                                 : ""))
      break;
  }
  return Count;
}

/// A macro or a header that depends on the side can change any code.
static SideNaming guessNaming(StringRef Text,
                              ArrayRef<directives::Directive> Directives) {
  if (!namesSide(Text))
    return SideNaming::Nowhere;
  // For each open conditional, whether it depends on the side.
  SmallVector<bool> Open{false};
  for (const directives::Directive &Line : Directives) {
    const bool Names = any_of(Line.Tokens, [&](const directives::Token &Each) {
      return namesSide(Text.substr(Each.Offset, Each.Length));
    });
    if (is_contained(
            {directives::pp_if, directives::pp_ifdef, directives::pp_ifndef},
            Line.Kind))
      Open.push_back(Open.back());
    else if (Line.Kind == directives::pp_endif && Open.size() > 1)
      Open.pop_back();
    Open.back() |= Names;
    if (Open.back() &&
        is_contained({directives::pp_define, directives::pp_include},
                     Line.Kind))
      return SideNaming::Anywhere;
  }
  const bool InCode = any_of(lexWords(Text), [](const Word &W) {
    return W.is(clang::tok::raw_identifier) && namesSide(W.Text);
  });
  return InCode ? SideNaming::InDeviceCode : SideNaming::Nowhere;
}

const IncludeScanner::Scan &IncludeScanner::scan(const std::string &File) {
  const auto [Entry, IsNew] = Scans.try_emplace(File);
  Scan &Found = Entry->second;
  if (!IsNew)
    return Found;
  const std::string Storage = readFileOrEmpty(File);
  const StringRef Text = Storage;
  uint64_t Size = 0;
  Found.Opaque = Text.empty() && (sys::fs::file_size(File, Size) || Size != 0);
  Found.RealPath = realPath(File);
  Found.Size = Text.size();
  Found.MentionsCuda = Found.Opaque || mentionsCuda(Text);
  const auto Add = [&](StringRef Name) {
    Found.Includes.push_back(
        {Name.drop_front().drop_back().str(), Name.front() == '<', File});
  };
  SmallVector<directives::Token> Tokens;
  SmallVector<directives::Directive> Directives;
  clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);
  for (const directives::Directive &Line : Directives) {
    if (Line.Kind != directives::pp_include || Line.Tokens.size() < 3 ||
        !Line.Tokens[2].is(clang::tok::header_name)) {
      Found.Opaque |=
          is_contained({directives::pp_include, directives::pp_include_next,
                        directives::pp_import},
                       Line.Kind);
      continue;
    }
    Add(Text.substr(Line.Tokens[2].Offset, Line.Tokens[2].Length));
  }
  Found.Leading = std::min(countLeadingIncludes(Text), Found.Includes.size());
  Found.Naming = guessNaming(Text, Directives);
  for_each(testedHeaders(Text), Add);
  return Found;
}

static std::vector<std::string> foldersIn(const char *Variable) {
  const std::string List = sys::Process::GetEnv(Variable).value_or("");
  std::vector<std::string> Folders;
  if (!List.empty())
    for (const StringRef Folder : split(List, ':'))
      Folders.push_back(realPath(Folder.empty() ? "." : Folder));
  return Folders;
}

std::vector<std::string> libraryFoldersOf(const Command &Cmd) {
  std::vector<std::string> Folders = Cmd.SystemFolders;
  append_range(Folders, Cmd.Kit.Includes);
  append_range(Folders,
               foldersIn(Cmd.Lang == Language::C ? "C_INCLUDE_PATH"
                                                 : "CPLUS_INCLUDE_PATH"));
  for (StringRef Flag : Cmd.Flags)
    if (Flag.consume_front("-idirafter"))
      Folders.push_back(Flag.str());
    else if (Flag.consume_front("--sysroot="))
      Folders.push_back(joinPath(Flag, "usr/include"));
  return Folders;
}

std::string IncludeScanner::findUserHeader(const Command &Cmd,
                                           const Inclusion &Header) {
  std::vector<std::string> Folders;
  if (!Header.Angled) {
    Folders.push_back(sys::path::parent_path(Header.From).str());
    append_range(Folders, Cmd.QuoteFolders);
  }
  append_range(Folders, Cmd.IncludeFolders);
  static const std::vector<std::string> Inherited = foldersIn("CPATH");
  append_range(Folders, Inherited);
  for (const std::string &Folder : Folders) {
    const std::string Path = joinPath(Folder, Header.Name);
    const auto [Known, IsNew] = Entries.try_emplace(Path);
    if (IsNew && sys::fs::is_regular_file(Path))
      Known->second = entryPath(Path);
    if (!Known->second.empty())
      return isCcclName(Header.Name) && holdsCccl(Folder) ? "" : Known->second;
  }
  return "";
}

Closure IncludeScanner::reach(const Command &Cmd) {
  Closure Found;
  StringSet<> Seen;
  // The directives still to follow, with the next one last.
  std::vector<Inclusion> Pending{{Cmd.File, false, Cmd.File}};
  for (const std::string &Forced : reverse(Cmd.ForcedIncludes))
    Pending.push_back({Forced, false, Cmd.File});
  while (!Pending.empty()) {
    const Inclusion Next = std::move(Pending.back());
    Pending.pop_back();
    const std::string File = findUserHeader(Cmd, Next);
    if (File.empty())
      Found.Outside.push_back(Next);
    if (File.empty() || !Seen.insert(File).second)
      continue;
    const Scan &Text = scan(File);
    Found.Files.push_back(Text.RealPath);
    Found.Naming = std::max(Found.Naming, Text.Naming);
    Found.MentionsCuda |= Text.MentionsCuda;
    Found.Opaque |= Text.Opaque;
    append_range(Pending, reverse(Text.Includes));
  }
  return Found;
}

} // namespace thrust_tidy
