// Runs the threads of a launch with numbers for their indices and sizes.
// Whatever they load from memory is unknown, so that each thread can run alone.

#ifndef THRUST_TIDY_LIB_ANALYSIS_KERNEL_SIMULATION_H
#define THRUST_TIDY_LIB_ANALYSIS_KERNEL_SIMULATION_H

#include "lib/analysis/kernel/Trace.h"
#include "lib/analysis/run/Interpreter.h"
#include "llvm/ADT/SetVector.h"
#include <vector>

namespace thrust_tidy::kernel {

enum class Purpose : std::uint8_t {
  /// How far the accesses reach. Long loops run on, and so do all threads that
  /// are cheap.
  Reach,
  /// Which accesses barriers keep apart. Where data decide on a barrier, all
  /// threads take one way.
  Order,
};

class Simulation : public run::Interpreter {
public:
  /// \p Sample must be one of those of \p Launched. The partners of \p Earlier
  /// run again, if there is one.
  Simulation(const Launch &Launched, const Valuation &Sample, Purpose For,
             const Simulation *Earlier = nullptr);

  /// A few blocks. None if the kernel is not known.
  std::vector<Trace> run();

  /// The threadIdx of the thread \p Number.
  Triple indexOf(unsigned Number) const;

  Triple Blocks{}, Threads{};

private:
  using Datum = run::Datum;

  // Schedule.cpp: which blocks and threads run, and for how long.
  llvm::SetVector<unsigned> scouts(bool AreFew);
  void runPartners();
  Trace runBlock(Triple Index, bool IsFirst);
  void runThread(unsigned Number, int64_t Steps);
  bool isEvent(const Fact &Any) const override;
  bool cutsShort(const Activation &F, const Loop &Turning) override;
  std::optional<unsigned> guess(Activation &F, unsigned Block,
                                llvm::ArrayRef<unsigned> Ways) override;

  // Simulation.cpp: what a thread knows and does.
  void observe(Activation &F, const Fact &Any) override;
  Datum outside(Activation &F, Reg Result, std::optional<Scalar> Holds,
                Datum Address) override;
  bool remembers(Datum Address, Datum New) override;
  void callUnseen(const Call &Fact) override;
  void expose(Datum Address) override;
  void leaveWay(bool Repeats) override;
  /// What the solver knows of \p R, if no thread has another value. With \p
  /// IsPointer, it is a pointer from the host.
  Datum uniform(Activation &F, Reg R, bool IsPointer);
  void touch(Datum Address, NodeId Node, AccessMode Mode, int64_t Bytes = 1,
             Ordering Is = Ordering::Plain);
  void passArguments();
  void pass(const Barrier &Met, Datum Mask);

  const Launch &Launched;
  const Valuation &Sample;
  const Purpose For;
  Activation *Kernel = nullptr;
  /// The regions of the objects that the kernel takes by value.
  llvm::SmallVector<unsigned> Parameters;
  /// The numbers that it is given.
  llvm::SmallVector<int64_t> Counts;
  /// The turn at which all threads cut a loop with barriers short.
  llvm::DenseMap<std::pair<const Activation *, unsigned>, unsigned> LastTurns;

  /// The threads that are likely to write what the scouts read.
  llvm::SetVector<unsigned> Partners;

  Trace Log;
  Triple ThreadIndex{};
  /// The state of the running thread, as its next touch will have it.
  Touch Present;
  bool HasPolled = false, HasExchanged = false;
};

} // namespace thrust_tidy::kernel

#endif // THRUST_TIDY_LIB_ANALYSIS_KERNEL_SIMULATION_H
