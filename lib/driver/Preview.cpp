#include "lib/driver/Preview.h"
#include "lib/driver/repair/Edits.h"
#include "lib/report/Patch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

std::vector<FileChange> previewOf(const Repair &Fix) {
  Overlay Old;
  for (const Edit &Each : Fix.Edits) {
    const auto [Entry, IsNew] = Old.try_emplace(Each.At.File);
    if (IsNew)
      Entry->second = readFileOrEmpty(Each.At.File);
    if (Each.At.Offset + Each.Length > Entry->second.size())
      return {};
  }
  Overlay New = Old;
  applyEdits(Fix.Edits, New);
  std::vector<FileChange> Changes;
  for (const auto &[File, Text] : New)
    Changes.push_back({File, changedLines(Old.at(File), Text)});
  for (const NewFile &Added : Fix.NewFiles)
    if (!sys::fs::exists(Added.Path) && New.try_emplace(Added.Path).second)
      Changes.push_back({Added.Path, {}, /*IsNew=*/true});
  return Changes;
}

} // namespace thrust_tidy
