// The file of --output. It is opened early, so that a bad path fails at once.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_REPORTFILE_H
#define THRUST_TIDY_LIB_DRIVER_GATE_REPORTFILE_H

#include "lib/driver/Settings.h"
#include "lib/driver/parse/Result.h"
#include "lib/driver/project/Project.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

namespace thrust_tidy {

/// Does nothing if the user named no file.
class ReportFile {
public:
  explicit ReportFile(const Settings &Asked) : Asked(Asked) {}

  /// Leaves the file's contents as they are.
  llvm::Error open();
  /// Empties the file, unless it has turned out to be one of the inputs.
  llvm::Error claim(llvm::ArrayRef<UnitResult> Results, const Project &Own);
  llvm::Error write(const Report &Whole);

private:
  const Settings &Asked;
  int Descriptor = -1;
  std::optional<llvm::raw_fd_ostream> Stream;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_REPORTFILE_H
