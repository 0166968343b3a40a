// Device variables that host code takes for data, and wrong symbol arguments.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_SYMBOLMISUSES_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_SYMBOLMISUSES_H

#include "lib/analysis/Analysis.h"

namespace thrust_tidy {

struct SymbolMisuse {
  enum class Kind : uint8_t {
    Read,
    Written,
    /// Its address on the host goes to a call that needs the device's.
    AddressPassed,
    /// A symbol argument is a pointer to the variable.
    PointerAsSymbol,
    /// A symbol argument lies inside the variable.
    PartAsSymbol,
    NameAsSymbol,
    /// A symbol argument is no device variable.
    NoSymbol,
    /// A copy is longer than the variable.
    Overrun,
  };
  Kind Is;
  /// The mention of the variable, or the symbol argument.
  const clang::Expr *At;
  /// Null for a name that no device variable has.
  const clang::VarDecl *Variable;
  /// The access or call, which may lie in a helper.
  Place Use;
  /// The calls that lead to a symbol argument.
  std::vector<ir::NodeId> Calls;
};

std::vector<SymbolMisuse> findSymbolMisuses(const Analysis &Flow);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_SYMBOLMISUSES_H
