// A launch, with its configuration in the terms of the outermost caller.

#ifndef THRUST_TIDY_LIB_ANALYSIS_KERNEL_LAUNCH_H
#define THRUST_TIDY_LIB_ANALYSIS_KERNEL_LAUNCH_H

#include "lib/analysis/run/Interpreter.h"
#include "lib/analysis/solve/Samples.h"

namespace thrust_tidy::kernel {

using namespace solve; // NOLINT(google-build-using-namespace)

using Triple = std::array<int64_t, 3>;

struct Launch {
  Launch(Inspector &Program, const Shape &Fact, Context At, unsigned Block);

  /// One that a kernel might have of which no launch is in sight.
  Launch(Inspector &Program, const Solution &Alone, Triple Block, Triple Grid);

  /// Samples of all that shapes the launch, and of \p Sizes, for which it is
  /// valid.
  Samples samples(llvm::ArrayRef<TermId> Sizes) const;

  Inspector &Program;
  /// Null if it is not in the code.
  const Shape *Fact = nullptr;
  Context At;
  unsigned Block = 0;
  /// None if the kernel's code is not known.
  Context Kernel;
  std::array<TermId, 3> Blocks{}, Threads{};
  TermId SharedBytes = NoTerm;
  /// For all of its runs.
  mutable run::Outlines Outlined;
};

/// The launch that starts \p Kernel, which is the context of a kernel with its
/// caller.
std::optional<Launch> launchOf(Context Kernel, Inspector &Program);

constexpr int64_t MaxThreadsPerBlock = 1024;
constexpr Triple MaxBlocksAlong{INT32_MAX, 65535, 65535};

} // namespace thrust_tidy::kernel

#endif // THRUST_TIDY_LIB_ANALYSIS_KERNEL_LAUNCH_H
