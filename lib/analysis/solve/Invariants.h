// What each field, global and parameter holds at any time, in any object.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_INVARIANTS_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_INVARIANTS_H

#include "lib/analysis/ir/Terms.h"
#include "lib/analysis/solve/Memory.h"
#include "llvm/ADT/DenseSet.h"

namespace thrust_tidy::solve {

/// How far the stores in sight stand for those that unseen code could make.
enum class Trust : std::uint8_t {
  Nothing,
  /// For globals, and for the fields that only their class can write.
  Seen,
  /// For every field of the user's.
  Allocations,
};

/// What a use may take for granted.
struct Premises {
  /// The program runs the use, and so not the functions that nothing calls.
  bool IsLive = false;
  Trust Given = Trust::Seen;
};

/// A term, and the step of the function that stores it.
struct Assignment {
  FunctionId Function = FirstFunction;
  int64_t Serial = 0;
  TermId Value = NoTerm;
};

/// The only step that gives a field a value other than zero.
struct SoleAssignment {
  Assignment Step;
  bool IsAlsoZero = false;
};

class Invariants {
public:
  Invariants(Memory &Heap, TermTable &Terms, const Program &Code)
      : Heap(Heap), Terms(Terms), Code(Code) {}

  void record(FieldId F, const Value &Stored);
  /// Records that null replaces \p Old at \p Address.
  void recordClearing(const Value &Address, const Value &Old);
  /// Records a store of a term, which is \c NoTerm if it is not known.
  void record(LocId L, const Assignment &New);
  /// The field whose values the symbolic object of \p L stands for.
  FieldId fieldOf(LocId L) const;
  bool isSameField(LocId A, LocId B) const { return keyOf(A) == keyOf(B); }

  // These are valid once every function is solved.

  /// \p V with each symbolic target replaced by all that it can stand for.
  Value resolve(const Value &V, Premises Given);
  /// For a symbol that is read from a field.
  std::optional<SoleAssignment> assignmentOf(TermId Symbol);

private:
  /// A field of the user's and, in it, one of a library's or none.
  using Key = std::pair<unsigned, unsigned>;

  Key keyOf(FieldId Outer, FieldId Inner) const;
  Key keyOf(LocId L) const;
  std::optional<Key> keyOf(const Term &Symbol) const;
  const Value &contents(LocId Symbol, Premises Given);

  Memory &Heap;
  TermTable &Terms;
  const Program &Code;
  llvm::DenseMap<unsigned, Value> Stores;
  /// The fields from which the program takes back what it has lent them.
  llvm::DenseSet<unsigned> Cleared;
  llvm::DenseMap<std::tuple<unsigned, unsigned, unsigned>, Value> Resolved;
  struct Assignments {
    SoleAssignment First;
    bool IsAmbiguous = false;
  };
  llvm::DenseMap<Key, Assignments> Assigned;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_INVARIANTS_H
