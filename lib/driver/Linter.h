// A whole run: plan, analyse, fix, report.

#ifndef THRUST_TIDY_LIB_DRIVER_LINTER_H
#define THRUST_TIDY_LIB_DRIVER_LINTER_H

#include "lib/driver/Settings.h"
#include "llvm/Support/Error.h"
#include <cstdint>

namespace thrust_tidy {

enum class ExitStatus : std::uint8_t {
  Clean = 0,
  Findings = 1,
  /// Bad usage, or a file that was not fully analysed.
  Failure = 2,
};

llvm::Expected<ExitStatus> lint(const Settings &Asked);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LINTER_H
