// Runs a launch with each sample of its sizes, at most once.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_KERNELRUNS_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_KERNELRUNS_H

#include "lib/analysis/kernel/Simulation.h"
#include "lib/analysis/rules/Activity.h"
#include "lib/analysis/rules/Reports.h"
#include "llvm/ADT/MapVector.h"
#include <map>
#include <vector>

namespace thrust_tidy::rules {

class KernelRuns {
public:
  struct Run {
    Run(const kernel::Launch &Launched, const Valuation &Sample,
        kernel::Purpose For, const kernel::Simulation *Example)
        : Sample(Sample), Threads(Launched, Sample, For, Example),
          Blocks(Threads.run()) {}
    const kernel::Region &regionOf(const kernel::Touch &T) const {
      return Threads.Regions[T.Region];
    }
    /// Whether \p T is sure to lie outside its region.
    bool overruns(const kernel::Touch &T) const;
    /// Whether the sizes are ones that the kernel's asserts allow and its
    /// shared arrays have room for.
    bool fits() const;
    bool isCapped() const;

    const Valuation &Sample;
    kernel::Simulation Threads;
    std::vector<kernel::Trace> Blocks;
  };

  /// A thread, and the code at which it is seen.
  struct Party {
    const kernel::Trace *Block = nullptr;
    unsigned Thread = 0;
    /// None for a thread that is seen to do nothing.
    NodeId Node = NoNode;
    /// Null for a barrier.
    const kernel::Touch *Does = nullptr;
  };
  /// What is wrong, and for a fault of two threads the other one.
  struct Sighting {
    Party Wrong, Other;
  };
  /// One sighting for each place in the code, or for each two and each \c
  /// axesBetween.
  using Key = std::tuple<unsigned, unsigned, unsigned>;
  using Sightings = llvm::MapVector<Key, Sighting>;
  /// A bit for each axis along which the two lie apart. Each axis may have a
  /// stride of its own.
  static unsigned axesBetween(const kernel::Triple &A, const kernel::Triple &B);
  /// Keeps the first thread of the first block.
  static void sight(Sightings &All, const kernel::Touch &T,
                    const kernel::Trace &Block);

  /// \p Sizes are sampled beside the launch's own, and those of its buffers or
  /// its arguments.
  KernelRuns(const kernel::Launch &Launched, kernel::Purpose For,
             llvm::SmallVector<TermId> Sizes = {});

  /// What \p Find sights in the example, and again in every run that reaches
  /// the same code.
  std::vector<Sighting>
  confirmed(llvm::function_ref<Sightings(const Run &)> Find);
  /// Whether a thread comes to the access \p Node with any sample.
  bool everReaches(NodeId Node);
  void keepToFirstTurn() { Sizes.keepToFirstTurn(); }
  /// Null if there is no sample, or nothing to see.
  const Run *example();
  Witness witness(const Party &Seen);
  /// Whether the threads of \p Seen, which is of the example, come to their
  /// places in \p Ran too.
  bool reaches(const Run &Ran, const Sighting &Seen);

  const Activity Kernel;

private:
  const Run &runWith(const Valuation &Sample);
  void preferUsualShape();
  /// What \p Other, which lacks \p Seen, says of it.
  Samples::Verdict judgeWithout(const Run &Other, const Sighting &Seen);

  const kernel::Launch &Launched;
  const kernel::Purpose For;
  const llvm::SmallVector<TermId> Extents;
  Samples Sizes;
  bool IsWorthRunning = false;
  std::map<const Valuation *, Run> Runs;
};

/// The shapes of block that a kernel with so many axes is likely to get, the
/// likeliest last.
llvm::SmallVector<kernel::Triple> usualBlocks(const Activity &Kernel);

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_KERNELRUNS_H
