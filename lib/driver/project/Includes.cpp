#include "lib/driver/project/Includes.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace directives = clang::dependency_directives_scan;

namespace thrust_tidy {

bool dependsOnSide(StringRef Source) {
  return Source.contains("__CUDA_ARCH__") || Source.contains("NV_IS_DEVICE") ||
         Source.contains("NV_IS_HOST") || Source.contains("NV_PROVIDES_SM");
}

bool mentionsCuda(StringRef Source) {
  return Source.contains("cuda") || Source.contains("thrust") ||
         Source.contains("__global__") || Source.contains("__device__");
}

const IncludeScanner::Scan &IncludeScanner::scan(const std::string &File) {
  const auto [Entry, IsNew] = Scans.try_emplace(File);
  Scan &Found = Entry->second;
  if (!IsNew)
    return Found;
  const std::string Storage = readFileOrEmpty(File);
  const StringRef Text = Storage;
  Found.DependsOnSide = dependsOnSide(Text);
  Found.MentionsCuda = mentionsCuda(Text);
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
    const StringRef Name =
        Text.substr(Line.Tokens[2].Offset, Line.Tokens[2].Length);
    Found.Includes.push_back(
        {Name.drop_front().drop_back().str(), Name.front() == '<', File});
  }
  return Found;
}

std::string findUserHeader(const Command &Cmd, const Inclusion &Header) {
  std::vector<std::string> Folders;
  if (!Header.Angled) {
    Folders.push_back(sys::path::parent_path(Header.From).str());
    append_range(Folders, Cmd.QuoteFolders);
  }
  append_range(Folders, Cmd.IncludeFolders);
  for (const std::string &Folder : Folders)
    if (const std::string Path = joinPath(Folder, Header.Name);
        sys::fs::is_regular_file(Path))
      return isCcclName(Header.Name) && holdsCccl(Folder) ? "" : realPath(Path);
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
    Found.Files.push_back(File);
    Found.DependsOnSide |= Text.DependsOnSide;
    Found.MentionsCuda |= Text.MentionsCuda;
    Found.Opaque |= Text.Opaque;
    append_range(Pending, reverse(Text.Includes));
  }
  return Found;
}

} // namespace thrust_tidy
