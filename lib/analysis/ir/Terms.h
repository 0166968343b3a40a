// Numbers and addresses as terms over symbols. A term keeps the shape and the
// places of the code that computed it, which a finding points at. Its normal
// form has neither, so that `n * sizeof(float)` and `4 * n` are equal.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_TERMS_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_TERMS_H

#include "lib/analysis/ir/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>
#include <deque>

namespace thrust_tidy::ir {

/// \c NoTerm is not known, and differs even from itself.
enum TermId : unsigned { NoTerm };

struct Term {
  enum Kind : std::uint8_t {
    None,
    Null,
    /// \c Value. \c Id is its origin, with the lowest bit set if it is named.
    Constant,
    /// \c Value bytes, for the type \c Id.
    SizeOf,

    // Symbols.
    /// The \c Dimension \c Id along the axis \c Value.
    Coordinate,
    /// The parameter \c Id, at the position \c Value.
    Parameter,
    /// What the location \c Id holds when the function begins.
    Input,
    /// The address of the global \c Id.
    Global,
    /// What the step \c Value yields, or leaves in the location \c Id. It may
    /// depend on its operands.
    Opaque,
    /// What the location \c Id holds where the paths to the step \c Value meet.
    /// Its operands are what it held before: for a loop, only on the way in.
    Merged,
    /// A callee's symbol in the call at the step \c Value. The second operand
    /// is what it depends on there. If the host chooses between buffers, that
    /// is the first of them, and the third operand is the last. \c Id is 1 if
    /// paths of the host meet in it.
    Instance,
    /// The value of the field \c Id in its operand.
    Part,

    // Computed from their operands.
    /// The address of the field \c Id.
    Member,
    /// A pointer and an index. \c Value is the stride, and \c Id the \c Move.
    Advance,
    /// The \c Operator \c Id.
    Operation,
    Select,

    // Equal to their first operand.
    /// The start of as many bytes as the second operand says.
    Buffer,
    /// Points to the type \c Id.
    Typed,
    /// Read from the location \c Id, which is the field \c Value.
    Loaded,
    /// Passed or returned at \c Node.
    Handed,
  };
  static constexpr int64_t LocalStep = -1, SharedStep = -2;

  Kind Is = None;
  NodeId Node = NoNode;
  unsigned Id = 0;
  int64_t Value = 0;
  std::array<TermId, 3> Operands{};

  TermId first() const { return Operands[0]; }
  TermId second() const { return Operands[1]; }
  bool is(Operator Does) const {
    return Is == Operation && Operator(Id) == Does;
  }
  /// Whether it is the address of a variable or a temporary.
  bool isLocal() const { return Is == Opaque && Value == LocalStep; }
  /// Whether it only says which way its operand has come.
  bool isWaypoint() const {
    return Is == Typed || Is == Loaded || Is == Handed;
  }
};

/// A sum of products of symbols, in one order.
struct Polynomial {
  struct Product {
    int64_t Scale;
    llvm::SmallVector<TermId, 2> Symbols;
    bool operator==(const Product &Other) const {
      return Scale == Other.Scale && Symbols == Other.Symbols;
    }
  };
  llvm::SmallVector<Product, 1> Products;
};

/// Nothing if the result is undefined, too large or no whole number.
std::optional<int64_t> evaluate(Operator Does, int64_t Left, int64_t Right);

class TermTable {
public:
  /// \c NoTerm if the term would be too deep.
  TermId make(const Term &T);
  TermId constant(int64_t Value) {
    return make({Term::Constant, {}, 0, Value});
  }
  /// \c NoTerm if an operand is.
  TermId compute(Operator Does, TermId Left, TermId Right, NodeId At = NoNode);
  TermId minus(TermId Left, TermId Right) {
    return compute(Operator::Subtract, Left, Right);
  }
  TermId times(TermId Left, int64_t Right) {
    return compute(Operator::Multiply, Left, constant(Right));
  }
  const Term &operator[](TermId Id) const { return Entries[Id].Itself; }

  using Rewritten = llvm::DenseMap<TermId, TermId>;
  /// \p Id with each part replaced for which \p Replace gives a value.
  TermId rewrite(TermId Id,
                 llvm::function_ref<std::optional<TermId>(TermId)> Replace,
                 Rewritten &Done);
  /// Whether \p Test accepts \p Id or a term that it is made of or depends on.
  bool mentions(TermId Id, llvm::function_ref<bool(const Term &)> Test) const;
  /// \p Id without its waypoints.
  TermId source(TermId Id) const;

  // NormalForm.cpp.
  const Polynomial &polynomial(TermId Id);
  /// One term for all that have the same polynomial.
  TermId normal(TermId Id);
  std::optional<int64_t> value(TermId Id);
  bool isEqual(TermId Left, TermId Right) {
    return Left && Right && (Left == Right || normal(Left) == normal(Right));
  }
  /// Whether \p Id is above zero if all its symbols are.
  bool isPositive(TermId Id);

private:
  struct Entry {
    Term Itself;
    unsigned Depth = 0;
    TermId Normal = NoTerm;
    std::optional<Polynomial> Sum;
  };
  using Key = std::tuple<uint64_t, uint64_t, uint64_t, uint64_t>;

  TermId intern(const Term &T, unsigned Depth);
  Polynomial expand(TermId Id);
  Polynomial expandOperation(const Term &T);
  Polynomial symbol(Term T);

  std::deque<Entry> Entries{{}};
  llvm::DenseMap<Key, TermId> Ids;
};

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_TERMS_H
