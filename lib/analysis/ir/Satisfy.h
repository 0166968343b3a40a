// Finds numbers that make terms true, with Z3.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_SATISFY_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_SATISFY_H

#include "lib/analysis/ir/Valuation.h"

namespace thrust_tidy::ir {

/// The work that Z3 may do for one program.
struct QueryBudget {
  int Left = 64;
  /// The queries that got no answer, for want of steps or of this budget.
  unsigned GivenUp = 0;
};

/// Changes the numbers of \p Wanted so that none of \p Truths is zero, and
/// keeps as many as it can, the first ones first. False if there are none, or
/// if Z3 has used up its steps or \p Budget; no clock is involved.
bool satisfy(llvm::ArrayRef<TermId> Truths, Valuation &Wanted, TermTable &Terms,
             QueryBudget &Budget);

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_SATISFY_H
