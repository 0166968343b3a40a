// Gets the results of many units, each from the cache or from a worker.

#ifndef THRUST_TIDY_LIB_DRIVER_RUNNER_H
#define THRUST_TIDY_LIB_DRIVER_RUNNER_H

#include "lib/driver/library/Libraries.h"
#include "lib/driver/parse/ResultCache.h"

namespace thrust_tidy {

class Runner {
public:
  Runner(const Settings &Asked, IncludeScanner &Scanner);
  Runner(const Runner &) = delete;
  Runner &operator=(const Runner &) = delete;
  ~Runner();

  /// The findings of each unit, with \p Changes made to the files.
  std::vector<UnitResult> check(llvm::ArrayRef<const Unit *> Units,
                                const Overlay &Changes);

  /// The errors of a full parse of each unit, on both sides.
  std::vector<UnitResult> compile(llvm::ArrayRef<const Unit *> Units,
                                  const Overlay &Changes);

  /// Hands \p Done what \p Work gives for each index, which must depend on
  /// nothing but that index's description.
  void
  compute(llvm::StringRef Verb, llvm::ArrayRef<std::string> Descriptions,
          llvm::function_ref<std::string(size_t)> Work,
          llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

private:
  /// The work on one key of the cache.
  struct Job {
    std::string Key;
    const Unit *Subject;
    Side Parsed = Side::Host;
    std::optional<UnitResult> Result;
  };

  void run(llvm::StringRef Verb, llvm::MutableArrayRef<Job> Jobs,
           const ResultCache &Cache,
           llvm::function_ref<Outcome(const Job &)> Work);

  void confirmEdits(llvm::MutableArrayRef<Job> Jobs, ResultCache &Cache,
                    const Overlay &Changes);

  const Settings &Asked;
  IncludeScanner &Scanner;
  CacheStore Entries;
  SharedInputs Inputs;
  Libraries Headers;
  bool HasParsed = false;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_RUNNER_H
