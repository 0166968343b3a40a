// Answers questions about the registers of a solved program, for each chain of
// calls that leads to them. Rules and repairs ask nothing else where a value
// comes from.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_INSPECTOR_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_INSPECTOR_H

#include "lib/analysis/ir/Satisfy.h"
#include "lib/analysis/solve/Engine.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace thrust_tidy::solve {

/// A call that gives values to the parameters of a function.
struct Frame {
  mutable Binding Bound;
  /// The call that leads to the caller; null if any may.
  const Frame *Outer;

  NodeId node() const { return Bound.call().Node; }
};

/// A function, and the calls through which it was entered.
struct Context {
  const Solution *Inside = nullptr;
  const Frame *In = nullptr;

  explicit operator bool() const { return Inside != nullptr; }
  /// The caller's; there must be one.
  Context outer() const { return {&In->Bound.Caller, In->Outer}; }
  Context outermost() const { return In ? outer().outermost() : *this; }
};

/// That one number is less than another.
struct Bound {
  TermId Small = NoTerm, Large = NoTerm;
  /// Whether they may also be equal.
  bool IsWeak = false;
};

/// The calls that lead to \p At, the innermost first.
std::vector<NodeId> callsOf(Context At);
/// Where the outermost of the callers in \p At passes \p Value on unchanged.
NodeId entryOf(TermId Value, Context At, const TermTable &Terms);

class Inspector {
public:
  explicit Inspector(Engine &Whole) : Whole(Whole), Terms(Whole.Terms) {}

  /// Calls \p Visit with no call, and then with each chain of calls, the
  /// shortest first. A chain for which it returns true is not made longer.
  void search(const Solution &Inside, llvm::function_ref<bool(Context)> Visit);
  /// \p At with each call of its outermost function, unless it is very deep.
  llvm::SmallVector<Context> callers(Context At);
  /// A few of the chains of calls to \p Block that no caller makes longer.
  std::vector<Context> wholeChains(const Solution &Inside, unsigned Block);
  /// \p At with only its \p Count innermost calls.
  Context shortened(Context At, size_t Count);
  /// The callee of \p Site, which is one of the calls of \p From.
  Context enter(Context From, const CallSite &Site);
  size_t countCalls(FunctionId F);

  /// \p T in the terms of the outermost caller.
  TermId lift(TermId T, const Frame *In);
  /// The same, but a field that the program sets in one place has that value.
  TermId resolve(TermId T, const Frame *In);
  TermId term(Context At, Reg R) { return resolve(At.Inside->Terms[R], At.In); }
  /// The objects that \p R points to, as far as the callers and the stores of
  /// the whole program tell.
  Value pointer(Context At, Reg R);

  /// The tests that hold in \p Block, with those on the way to its function.
  std::vector<Condition> conditions(Context At, unsigned Block);
  /// What those tests say of the order of numbers.
  std::vector<Bound> bounds(Context At, unsigned Block);
  /// Whether those tests keep \p Block from running.
  bool isRuledOut(Context At, unsigned Block);
  bool contradicts(const Condition &Test);

  /// Calls \p Visit with each fact of the kind \p Kind that is reached, its
  /// function and its block.
  template <typename Kind, typename Visitor> void forEach(Visitor Visit) {
    for (const Solved *Each : Whole.functions())
      ir::forEach<Kind>(*Each->Inside.Code, [&](unsigned Block, const Kind &F) {
        if (Each->Inside.Holding[Block])
          Visit(F, Each->Inside, Block);
      });
  }

  /// As \c ir::loopsOf, computed once.
  llvm::ArrayRef<llvm::BitVector> loopsOf(const Body &Code);
  /// As \c meetingBlocks, computed once.
  llvm::ArrayRef<unsigned> meetsOf(const Body &Code);

  /// Whether \p Kernel is among the first few of its family that are asked
  /// about. A template may have hundreds of instances.
  bool admits(const Body &Kernel);

  Engine &Whole;
  TermTable &Terms;
  QueryBudget Queries;

private:
  std::map<const Body *, std::vector<llvm::BitVector>> Loops;
  std::map<const Body *, std::vector<unsigned>> Meets;
  std::map<uint64_t, llvm::SmallVector<const Body *>> Admitted;
  using Caller = std::pair<const Solution *, const CallSite *>;

  llvm::ArrayRef<Caller> callersOf(FunctionId F);
  const Frame *frame(Caller Site, const Frame *Outer);
  void addBounds(TermId Test, bool Truth, std::vector<Bound> &All);
  /// With \p MayBeUnset, a field that is also set to zero has no one value.
  TermId settle(TermId T, bool MayBeUnset);

  std::optional<llvm::DenseMap<unsigned, std::vector<Caller>>> Callers;
  std::map<std::pair<const CallSite *, const Frame *>, Frame> Frames;
  TermTable::Rewritten Settled[2];
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_INSPECTOR_H
