// The forward analysis of one function, in every domain.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_SOLVER_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_SOLVER_H

#include "lib/analysis/solve/Domains.h"

namespace thrust_tidy::solve {

struct Solved {
  Summary Effects;
  Solution Inside;
};

/// Null if the function is unknown, too large, or already being solved.
using SolveCallee =
    llvm::function_ref<const Solved *(FunctionId, const Constants &)>;

/// Nothing if it takes too much work.
std::optional<Solved> solveFunction(World &Whole, FunctionId F,
                                    const Body &Code, const Constants &Flags,
                                    SolveCallee Callees);

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_SOLVER_H
