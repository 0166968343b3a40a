// The domain of the tests on numbers that every path to a point has passed.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_CONDITIONS_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_CONDITIONS_H

#include "lib/analysis/solve/Domain.h"

namespace thrust_tidy::solve {

/// Its state is an index of \c Solution::Conditions.
class Conditions : public Domain<unsigned> {
public:
  explicit Conditions(Workspace &Here) : Domain(Here, 0) {}

  bool follow(unsigned From, unsigned Choice);
  void join(unsigned Other);
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_CONDITIONS_H
