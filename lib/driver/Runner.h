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
  /// The same for a caller that makes none of their edits.
  std::vector<UnitResult> look(llvm::ArrayRef<const Unit *> Units,
                               const Overlay &Changes) {
    return analyse(Units, Purpose::Check, Changes);
  }

  /// A unit, and the instances of templates in it that can have no new error.
  struct Trial {
    const Unit *Subject;
    llvm::ArrayRef<uint64_t> Untouched;
  };
  /// The errors of a full parse of each unit, on both sides. It may give none
  /// if all are known to come before the first of \p Changes.
  std::vector<UnitResult> compile(llvm::ArrayRef<Trial> Trials,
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
    Request What;
    std::string Key;
    std::optional<Pass> *Result;
    llvm::ArrayRef<uint64_t> Untouched;
  };

  std::vector<UnitResult> analyse(llvm::ArrayRef<const Unit *> Units,
                                  Purpose For, const Overlay &Changes);
  void run(llvm::ArrayRef<Job> Jobs, Purpose For, const ResultCache &Cache,
           const Overlay &Changes);
  Pass work(const Job &Next, Purpose For, const Preamble *Own,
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
