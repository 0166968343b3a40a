// What the solver knows of the expressions and variables of a unit. Patterns
// and repairs ask here, and follow no value on their own.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_H

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/lower/UnitProgram.h"
#include "lib/analysis/solve/Inspector.h"

namespace thrust_tidy {

/// The objects that a pointer may point to, for all callers.
struct Pointees {
  solve::Spaces In;
  /// Whether the code gives it null on some path.
  bool MayBeNull = false;
  /// Whether one of them may have neighbours in an array.
  bool MayBeElement = false;

  void add(const Pointees &Other);
};

class Values {
public:
  Values(lower::UnitProgram &Whole, solve::Engine &Solved)
      : Whole(Whole), Code(Whole.Code), Program(Solved), Terms(Solved.Terms) {}

  /// The function that holds \p S, for any caller. None if it is not solved.
  solve::Context contextOf(const clang::Stmt &S) const;
  /// The same through \p Calls, the innermost first.
  solve::Context contextOf(const clang::Stmt &S,
                           llvm::ArrayRef<ir::NodeId> Calls);
  /// As \c Inspector::search, for the function that holds \p S.
  void search(const clang::Stmt &S,
              llvm::function_ref<bool(solve::Context)> Visit);

  /// The value of a prvalue, or the address of a glvalue.
  ir::TermId term(solve::Context At, const clang::Expr &E);
  /// The value, also of a glvalue that the code reads.
  ir::TermId value(solve::Context At, const clang::Expr &E);
  ir::TermId value(const clang::Expr &E) { return value(contextOf(E), E); }
  std::optional<int64_t> evaluate(const clang::Expr &E) {
    return Terms.value(value(E));
  }
  /// The type that \p Id measures if it comes from a sizeof; else null.
  clang::QualType measuredType(ir::TermId Id) const;
  /// Null unless \p Id is an expression of this unit.
  const clang::Expr *exprAt(ir::NodeId Id) const;

  /// Where a variable, a parameter or a field of any object points at any time.
  solve::Spaces spacesHeldBy(const clang::ValueDecl &Pointer);
  /// For a pointer, or for the address of a glvalue.
  Pointees pointeesOf(const clang::Expr &E);
  /// Where those objects are for the callers in \p At.
  solve::Spaces spacesOf(solve::Context At, const clang::Expr &E);
  /// Whether \p Variable is a constant, or a local that nothing can write after
  /// it has got its first value.
  bool keepsValue(const clang::VarDecl &Variable);
  /// What the flat function that \p Call names does; null for another call.
  const Signature *signatureOf(const clang::Stmt &Call) const;

  lower::UnitProgram &Whole;
  const UserCode &Code;
  solve::Inspector Program;
  ir::TermTable &Terms;

private:
  solve::Context contextOf(const clang::FunctionDecl *F) const;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_H
