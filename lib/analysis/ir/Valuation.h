// Numbers for the symbols of terms.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_VALUATION_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_VALUATION_H

#include "lib/analysis/ir/Terms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace thrust_tidy::ir {

class Valuation {
public:
  /// Where paths meet, a value is that of the first path, or with \p IsLate
  /// that of the last. A loop is in its first turn, or with \p IsLate in any.
  Valuation(TermTable &Terms, bool IsLate) : Terms(&Terms), IsLate(IsLate) {}

  /// \p Id on the chosen paths.
  TermId chosen(TermId Id) const;
  /// Adds the symbols that \p Id needs a number for, in their normal form.
  void addSymbols(TermId Id, llvm::SetVector<TermId> &To) const;
  std::optional<int64_t> operator()(TermId Id) const {
    return valueOf(chosen(Id));
  }

  llvm::MapVector<TermId, int64_t> Numbers;
  /// Whether the first path is taken in the functions that the host calls, too.
  /// It is set before any question.
  bool ChoosesInCallees = false;

private:
  std::optional<int64_t> valueOf(TermId Id) const;
  std::optional<int64_t> valueOfSymbol(TermId Id) const;

  TermTable *Terms;
  bool IsLate;
  mutable TermTable::Rewritten Chosen;
};

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_VALUATION_H
