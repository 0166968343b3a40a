#include "lib/driver/repair/Format.h"
#include "clang/Format/Format.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
namespace styles = clang::format;
namespace tooling = clang::tooling;

namespace thrust_tidy {

/// Where the texts of \p Edits are once they are made, without the white space
/// around them, which may lie on other lines.
static std::vector<tooling::Range> rangesAfter(std::vector<Edit> Edits) {
  stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.At.Offset, A.Length) < std::tie(B.At.Offset, B.Length);
  });
  std::vector<tooling::Range> Ranges;
  int64_t Shift = 0;
  for (const Edit &Each : Edits) {
    const StringRef Core = StringRef(Each.Text).trim();
    // The formatter would move an #include's neighbours, and change nothing in
    // it.
    if (!Core.starts_with("#"))
      Ranges.emplace_back(Each.At.Offset + Shift +
                              (Core.data() - Each.Text.data()),
                          Core.size());
    Shift += int64_t(Each.Text.size()) - Each.Length;
  }
  return Ranges;
}

void formatEdits(ArrayRef<Edit> Edits, Overlay &Files,
                 std::set<std::string> &Problems) {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (const Edit &Each : Edits)
    ByFile[Each.At.File].push_back(Each);
  for (const auto &[File, Own] : ByFile) {
    Expected<styles::FormatStyle> Style = styles::getStyle(
        "file", File, "none", "", nullptr, /*AllowUnknownOptions=*/true,
        [](const SMDiagnostic & /*Detail*/, void * /*Context*/) {});
    if (!Style) {
      Problems.insert(toString(Style.takeError()));
      continue;
    }
    Style->LineEnding = styles::FormatStyle::LE_DeriveLF;
    std::string &Text = Files[File];
    const std::vector<tooling::Range> Ranges = rangesAfter(Own);
    if (Expected<std::string> Formatted = tooling::applyAllReplacements(
            Text, styles::reformat(*Style, Text, Ranges, File)))
      Text = std::move(*Formatted);
    else
      Problems.insert(toString(Formatted.takeError()));
  }
}

} // namespace thrust_tidy
