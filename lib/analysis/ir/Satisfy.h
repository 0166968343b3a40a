// Finds numbers that make terms true, with Z3.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_SATISFY_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_SATISFY_H

#include "lib/analysis/ir/Valuation.h"

namespace thrust_tidy::ir {

/// Changes the numbers of \p Wanted so that none of \p Truths is zero, and
/// keeps as many as it can, the first ones first. False if there are none, or
/// if Z3 has used up its steps or \p QueriesLeft; no clock is involved.
bool satisfy(llvm::ArrayRef<TermId> Truths, Valuation &Wanted, TermTable &Terms,
             int &QueriesLeft);

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_SATISFY_H
