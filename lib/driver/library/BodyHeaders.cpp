#include "lib/driver/library/BodyHeaders.h"
#include "llvm/ADT/STLExtras.h"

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
  HeaderSkipper(Preprocessor &PP, bool &Skipped) : PP(PP), Skipped(Skipped) {}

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
    auto *Text = static_cast<Lexer *>(PP.getCurrentLexer());
    Text->seek(Text->getBuffer().size(), /*IsAtStartOfLine=*/true);
    Skipped = true;
  }

private:
  StringRef nameOf(FileID ID) const {
    return PP.getSourceManager().getNonBuiltinFilenameForID(ID).value_or("");
  }

  Preprocessor &PP;
  bool &Skipped;
};

} // namespace

std::unique_ptr<PPCallbacks> skipBodyHeaders(Preprocessor &PP, bool &Skipped) {
  return std::make_unique<HeaderSkipper>(PP, Skipped);
}

} // namespace thrust_tidy
