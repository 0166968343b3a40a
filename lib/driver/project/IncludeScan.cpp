#include "lib/driver/project/IncludeScan.h"
#include "lib/source/Sides.h"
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

const IncludeScanner::Scan &IncludeScanner::scan(const std::string &File) {
  const auto [Entry, IsNew] = Scans.try_emplace(File);
  Scan &Found = Entry->second;
  if (!IsNew)
    return Found;
  const std::string Storage = readFileOrEmpty(File);
  const StringRef Text = Storage;
  uint64_t Size = 0;
  Found.Opaque = Text.empty() && (sys::fs::file_size(File, Size) || Size != 0);
  Found.DependsOnSide = namesSide(Text);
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

std::string findUserHeader(const Command &Cmd, const Inclusion &Header) {
  std::vector<std::string> Folders;
  if (!Header.Angled) {
    Folders.push_back(sys::path::parent_path(Header.From).str());
    append_range(Folders, Cmd.QuoteFolders);
  }
  append_range(Folders, Cmd.IncludeFolders);
  static const std::vector<std::string> Inherited = foldersIn("CPATH");
  append_range(Folders, Inherited);
  for (const std::string &Folder : Folders)
    if (const std::string Path = joinPath(Folder, Header.Name);
        sys::fs::is_regular_file(Path))
      return isCcclName(Header.Name) && holdsCccl(Folder) ? ""
                                                          : entryPath(Path);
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
    Found.Files.push_back(realPath(File));
    Found.DependsOnSide |= Text.DependsOnSide;
    Found.MentionsCuda |= Text.MentionsCuda;
    Found.Opaque |= Text.Opaque;
    append_range(Pending, reverse(Text.Includes));
  }
  return Found;
}

} // namespace thrust_tidy
