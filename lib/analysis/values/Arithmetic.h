// Evaluates and compares traced numbers.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_ARITHMETIC_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_ARITHMETIC_H

#include "lib/analysis/values/Tracer.h"
#include <string>

namespace thrust_tidy {

/// The value of \p V, if all that it is computed from is known and it is whole.
std::optional<int64_t> evaluate(Value V, Tracer &Trace);

/// The operand that a conditional, \c min or \c max is known to yield.
Value chosenOperand(Value Choice, Tracer &Trace);

/// Whether known conditions keep \p S, or a call of \p In, from running.
bool isRuledOut(const clang::Stmt &S, const Frame *In, Tracer &Trace);

/// The values whose product \p V is, each as it is written in that product.
llvm::SmallVector<Value> factors(Value V, Tracer &Trace);

struct Summand {
  Value V;
  bool Negative;
};
llvm::SmallVector<Summand> summands(Value V, Tracer &Trace);

/// Equal for two numbers that have the same origin. Two constants
/// with different names differ, even if their values agree.
std::string identity(Value V, Tracer &Trace);
/// The same, but a field of the user's is the same number in every object.
std::string roleIdentity(Value V, Tracer &Trace);
/// The same for the product of two or more \p Factors.
std::string roleIdentity(llvm::ArrayRef<Value> Factors, Tracer &Trace);

/// Equal for two mentions of one variable or member, whatever it holds.
std::string objectIdentity(Value V, Tracer &Trace);

/// The value of a sum in which the unknown parts cancel.
std::optional<int64_t> total(llvm::ArrayRef<Summand> Parts, Tracer &Trace);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_ARITHMETIC_H
