// Runs facts with numbers, on one thread. It follows every way of a branch that
// the numbers do not decide. What a launch, a barrier or a stream means is left
// to the classes that derive from it.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RUN_INTERPRETER_H
#define THRUST_TIDY_LIB_ANALYSIS_RUN_INTERPRETER_H

#include "lib/analysis/run/Datum.h"
#include "lib/analysis/solve/Inspector.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <map>
#include <vector>

namespace thrust_tidy::run {

using solve::Context;

/// A call, or a turn of a loop, that a thread is in.
struct Scope {
  NodeId Node = NoNode;
  /// Orders it among the facts of its function.
  unsigned Position = 0;
  /// 0 for a call.
  unsigned Turn = 0;
  /// The scope around it; 0 for none.
  unsigned Outer = 0;
};

struct Outline {
  llvm::ArrayRef<unsigned> Meets;
  llvm::ArrayRef<llvm::BitVector> Loops;
  /// The position of the first fact of each block.
  std::vector<unsigned> Starts;
  /// Whether each block, or a function that it calls, has an event.
  llvm::BitVector HasEvent;
};
/// Runs that have the same events can share these.
using Outlines = std::map<const Body *, Outline>;

class Interpreter {
public:
  virtual ~Interpreter() = default;

  /// The scopes of a fact, the outermost first, and then the fact itself.
  using Route = llvm::SmallVector<Scope>;
  Route routeTo(NodeId Node, unsigned Innermost, unsigned At) const;

  std::vector<Region> Regions;

protected:
  Interpreter(solve::Inspector &Program, Outlines &Outlined)
      : Program(Program), Outlined(Outlined) {}

  struct Cell {
    Datum Address, Held;
  };
  /// What a thread knows of memory, in the order of the addresses.
  using Cells = std::vector<Cell>;

  struct Loop {
    unsigned Head;
    unsigned Turn = 1;
    /// \c StepsLeft and \c Events on the way in.
    int64_t Steps = 0, Events = 0;
    /// Once the loop is cut short, what has held at the head of each turn
    /// since.
    std::optional<Cells> Kept;
  };

  /// A branch on data, of which all ways are being followed.
  struct Fork {
    unsigned Block;
    /// The states in which a loop has come back to it.
    std::optional<Cells> Again;
  };

  /// A function on one chain of calls.
  struct Activation {
    Context At;
    const Outline *Ways = nullptr;
    std::vector<Datum> Registers;
    /// The values that come from outside the run.
    std::vector<std::optional<Datum>> Given;
    llvm::DenseMap<const Call *, Activation *> Callees;
    llvm::SmallVector<Datum> Arguments;
    llvm::SmallVector<unsigned> Locals;
    /// Whether it has come to a return statement.
    bool HasReturned = false;
    std::vector<Fork> Forks;
    std::vector<Loop> Loops;
    /// How often each branch in turn has been taken to go on with its loop.
    llvm::SmallDenseMap<unsigned, unsigned> Guesses;
  };

  // What the derived classes decide.

  /// A use, or another fact that has no value here.
  virtual void observe(Activation &F, const Fact &Any) = 0;
  /// The value of an argument, or of a load from \p Address, that the run has
  /// not made.
  virtual Datum outside(Activation &F, Reg Result, std::optional<Scalar> Holds,
                        Datum Address) = 0;
  /// Whether the run keeps track of \p New, which is stored at \p Address.
  virtual bool remembers(Datum Address, Datum New) = 0;
  /// The facts for whose sake a loop is worth more turns.
  virtual bool isEvent(const Fact &Any) const = 0;
  /// Whether to forget what \p Turning changes, so that it ends.
  virtual bool cutsShort(const Activation &F, const Loop &Turning) = 0;
  /// The one of \p Ways to take though the data decide; nothing to follow all.
  virtual std::optional<unsigned> guess(Activation &F, unsigned Block,
                                        llvm::ArrayRef<unsigned> Ways) = 0;
  /// A function runs whose code is not known.
  virtual void callUnseen(const Call &Fact) = 0;
  /// False if the thread does not return.
  virtual bool call(Activation &F, const Call &Fact);
  /// \p Pointer as an address, if anything is known of it.
  virtual Datum resolve(Datum Pointer) { return Pointer; }
  /// \p Pointer, moved by a number that is not known.
  virtual Datum shift(Datum Pointer, Datum Bytes);
  /// \p Result, which is not known, has been computed from \p A and \p B.
  virtual void derive(Datum /*Result*/, Datum /*A*/, Datum /*B*/) {}
  /// The run no longer knows which code has \p Address.
  virtual void expose(Datum /*Address*/) {}
  /// One way of a fork has been followed. \p Repeats if it may run again.
  virtual void leaveWay(bool /*Repeats*/) {}
  virtual void leaveFunction(Activation & /*F*/) {}

  // Control.cpp: calls, branches and loops.
  Activation &activate(Context At);
  const Outline &outlineOf(const solve::Solution &Inside);
  /// Null if its code is not known.
  Activation *calleeOf(Activation &F, const Call &Fact);
  /// False if the thread does not return.
  bool runFunction(Activation &F);
  /// Whether an event can come on the way from \p Block through \p Way, before
  /// all ways meet.
  bool leadsToEvent(const Activation &F, unsigned Block, unsigned Way) const;
  /// For a branch that ends a loop: the way that stays in it for two turns, and
  /// then with \p Leaves the way out.
  std::optional<unsigned> guessTurn(Activation &F, unsigned Block,
                                    llvm::ArrayRef<unsigned> Ways, bool Leaves);

  // Steps.cpp: values and memory.
  Datum addRegion(const Region &New);
  /// The region that \p Key stands for, which is \p New at first.
  Datum region(std::pair<unsigned, uint64_t> Key, const Region &New);
  Datum compute(Operator Does, Datum A, Datum B);
  Datum load(Datum Address) const;
  void store(Datum Address, Datum New);
  /// Code that is not followed gets \p Address.
  void lose(Datum Address, bool Writable = true);
  /// Takes the cells of \p Region out of the state.
  Cells forget(unsigned Region);

  solve::Inspector &Program;
  Cells Now;
  /// How many turns of a loop that the data end are run with exact numbers.
  unsigned ExactTurns = 1;
  /// The number of open forks.
  unsigned Doubts = 0;
  int64_t StepsLeft = 0;
  /// How many events have been observed.
  int64_t Events = 0;
  /// Where the thread is.
  unsigned Within = 0, Position = 0;
  std::vector<Scope> Scopes{{}};

private:
  /// False if the thread does not get to \p Stop.
  bool runFrom(Activation &F, unsigned Block, unsigned Stop);
  void arrive(Activation &F, unsigned Block);
  void openScope(NodeId Node, unsigned At, unsigned Turn);
  llvm::SmallVector<unsigned, 2> waysOn(Activation &F, unsigned Block);
  bool fork(Activation &F, unsigned Block);
  bool execute(Activation &F, unsigned Block);
  /// Keeps in \p Into what also holds now; false if that is all of it.
  bool merge(std::optional<Cells> &Into);

  void step(Activation &F, const Fact &Any);
  Datum either(Datum A, Datum B);
  Datum moved(Datum From, Datum Bytes);
  void copy(Datum Target, Datum Source, int64_t Bytes);

  std::deque<Activation> Activations;
  Outlines &Outlined;
  llvm::DenseMap<std::pair<unsigned, uint64_t>, unsigned> RegionIds;
};

/// Where two routes part.
struct Parting {
  Parting(llvm::ArrayRef<Scope> A, llvm::ArrayRef<Scope> B);

  /// Whether the second comes first in a thread that takes both.
  bool IsReversed = false;
  /// The loop in whose turns they differ, if that is how they part.
  NodeId Loop = NoNode;
  /// What stands for each in the innermost function that has both: itself, or a
  /// call.
  NodeId First = NoNode, Second = NoNode;
};

/// Orders the addresses of cells.
inline bool precedes(const Datum &A, const Datum &B) {
  return std::tie(A.Region, A.Value, A.Part) <
         std::tie(B.Region, B.Value, B.Part);
}

} // namespace thrust_tidy::run

#endif // THRUST_TIDY_LIB_ANALYSIS_RUN_INTERPRETER_H
