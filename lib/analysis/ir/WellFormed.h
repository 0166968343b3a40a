// What the solver takes for granted in the facts of a function.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_WELLFORMED_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_WELLFORMED_H

#include "lib/analysis/ir/Program.h"

namespace thrust_tidy::ir {

/// Whether each edge leads to a block, and each register that \p Code uses is
/// set by exactly one fact.
bool isWellFormed(const Body &Code);

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_WELLFORMED_H
