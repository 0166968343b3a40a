#include "lib/driver/library/BodyHeaders.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace clang;

namespace thrust_tidy {

namespace {

/// Parts of two paths.
struct BodyHeader {
  StringRef Includer;
  StringRef Name;
};

} // namespace

static constexpr StringRef Backend = "/thrust/system/cuda/detail/";
static constexpr StringRef Ptx = "/cuda/__ptx/instructions/";
static constexpr BodyHeader BodyHeaders[] = {
    {Backend, "/cub/device/device_for.cuh"},
    {Backend, "/cub/device/device_merge_sort.cuh"},
    {Backend, "/cub/device/device_radix_sort.cuh"},
    {Backend, "/cub/device/device_scan.cuh"},
    {Backend, "/cub/device/device_transform.cuh"},
    {Ptx, "/generated/ld.h"},
    {Ptx, "/generated/multimem_"},
    {Ptx, "/generated/st.h"},
    {Ptx, "/generated/tcgen05_"},
    {"/__clang_cuda_runtime_wrapper.h", "/__clang_cuda_texture_intrinsics.h"}};

namespace {

class HeaderSkipper : public PPCallbacks {
public:
  HeaderSkipper(Preprocessor &PP, Withheld &Out) : PP(PP), Out(Out) {}

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind /*Kind*/, FileID Includer,
                        SourceLocation /*Loc*/) override {
    const auto IsEntered = [&](const BodyHeader &Row) {
      return nameOf(ID).contains(Row.Name) &&
             nameOf(Includer).contains(Row.Includer);
    };
    if (Reason != LexedFileChangeReason::EnterFile ||
        llvm::none_of(BodyHeaders, IsEntered))
      return;
    skipCurrentFile(PP);
    Skipped.push_back(*PP.getSourceManager().getFileEntryRefForID(ID));
  }

  void EndOfMainFile() override {
    Out.Any = !Skipped.empty();
    for (const FileEntryRef File : Skipped)
      scan(File);
    Out.Macros.assign(Macros.begin(), Macros.end());
  }

private:
  void scan(FileEntryRef File);
  StringRef nameOf(FileID ID) const {
    return PP.getSourceManager().getNonBuiltinFilenameForID(ID).value_or("");
  }

  Preprocessor &PP;
  Withheld &Out;
  std::vector<FileEntryRef> Skipped;
  llvm::DenseSet<FileEntryRef> Scanned;
  std::set<std::string> Macros;
};

} // namespace

/// Follows the includes of all branches.
void HeaderSkipper::scan(FileEntryRef File) {
  namespace directives = dependency_directives_scan;
  if (!Scanned.insert(File).second)
    return;
  const auto Buffer = PP.getSourceManager().getMemoryBufferForFileOrNone(File);
  const StringRef Text = Buffer ? Buffer->getBuffer() : "";
  SmallVector<directives::Token> Tokens;
  SmallVector<directives::Directive> Directives;
  scanSourceForDependencyDirectives(Text, Tokens, Directives);
  for (const directives::Directive &Line : Directives) {
    if (Line.Tokens.size() < 3)
      continue;
    const StringRef Name =
        Text.substr(Line.Tokens[2].Offset, Line.Tokens[2].Length);
    const IdentifierTable &Met = PP.getIdentifierTable();
    if (Line.Kind == directives::pp_define && Met.find(Name) == Met.end())
      Macros.insert(Name.str());
    if (Line.Tokens[2].isNot(tok::header_name))
      continue;
    const OptionalFileEntryRef Next = PP.getHeaderSearchInfo().LookupFile(
        Name.drop_front().drop_back(), {}, Name.front() == '<', nullptr,
        nullptr, {{File, File.getDir()}}, nullptr, nullptr, nullptr, nullptr,
        nullptr, nullptr);
    if (Next && PP.alreadyIncluded(*Next))
      Out.Files.push_back(PP.getFileManager().getCanonicalName(*Next).str());
    else if (Next)
      scan(*Next);
  }
}

void skipCurrentFile(Preprocessor &PP) {
  auto *Text = static_cast<Lexer *>(PP.getCurrentLexer());
  Text->seek(Text->getBuffer().size(), /*IsAtStartOfLine=*/true);
}

std::unique_ptr<PPCallbacks> skipBodyHeaders(Preprocessor &PP, Withheld &Out) {
  return std::make_unique<HeaderSkipper>(PP, Out);
}

} // namespace thrust_tidy
