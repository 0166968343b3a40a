// Gets the results of many units, each from a worker.

#ifndef THRUST_TIDY_LIB_DRIVER_RUNNER_H
#define THRUST_TIDY_LIB_DRIVER_RUNNER_H

#include "lib/driver/parse/Result.h"
#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

class Runner {
public:
  explicit Runner(const Settings &Asked) : Asked(Asked) {}

  /// The findings of each unit, with \p Changes made to the files.
  std::vector<UnitResult> check(llvm::ArrayRef<const Unit *> Units,
                                const Overlay &Changes);

  /// The errors of a full parse of each unit, on both sides.
  std::vector<UnitResult> compile(llvm::ArrayRef<const Unit *> Units,
                                  const Overlay &Changes);

private:
  std::vector<UnitResult> run(llvm::StringRef Verb, size_t Count,
                              llvm::function_ref<UnitResult(size_t)> Task);

  const Settings &Asked;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_RUNNER_H
