#include "lib/driver/gate/Overwrite.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

Error refuseToOverwrite(StringRef Option, StringRef Path,
                        ArrayRef<std::string> Inputs) {
  const std::string Real = realPath(Path);
  // "--output a.cu b.cu" is a slip that must not cost a source.
  const auto LooksLikeInput = [](StringRef Name) {
    return isSource(Name) || isHeader(Name) ||
           is_contained({"compile_commands.json", ".clang-tidy"},
                        sys::path::filename(Name));
  };
  const bool IsRegular = sys::fs::is_regular_file(Real);
  const auto IsSame = [&](const std::string &Input) {
    return Input == Real || (IsRegular && sys::fs::equivalent(Input, Real));
  };
  if (LooksLikeInput(Path) || LooksLikeInput(Real) || any_of(Inputs, IsSame) ||
      any_of(settingsFilesRead(), IsSame))
    return createStringError(Option + " '" + Path +
                             "' would overwrite an input");
  return Error::success();
}

} // namespace thrust_tidy
