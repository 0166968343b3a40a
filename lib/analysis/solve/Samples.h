// Sizes are mostly symbols. A fault counts if it shows for every sample of the
// sizes that can reach it: small and large, round and odd, equal and far apart.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_SAMPLES_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_SAMPLES_H

#include "lib/analysis/ir/Valuation.h"
#include "lib/analysis/solve/Inspector.h"

namespace thrust_tidy::solve {

/// A number, and a place where the code names it, if it does.
struct NamedSize {
  NodeId Name = NoNode;
  int64_t Value = 0;
  auto members() { return std::tie(Name, Value); }
};

class Samples {
public:
  /// With more, the code's own relations between them are not likely to be
  /// known.
  static constexpr size_t MaxSymbols = 8;

  /// Of the symbols in \p Sizes, as the tests on the way to \p Block allow.
  Samples(Inspector &Program, Context At, unsigned Block,
          llvm::ArrayRef<TermId> Sizes);
  /// Leaves out the samples for which \p Truth is zero.
  void require(TermId Truth) { Required.push_back(Truth); }
  /// The same, unless the code rules out all others.
  void expect(TermId Truth) { Expected.push_back(withChoices(Truth)); }

  /// Prefers \p Number for \p Symbol in every sample.
  void prefer(TermId Symbol, int64_t Number) {
    Preferred.emplace_back(Symbol, Number);
  }

  /// Gives the symbols of \p Count numbers that a shift can take.
  void shiftsBy(TermId Count) { Exponents.push_back(Count); }

  /// Leaves out the samples in which a loop is past its first turn.
  void keepToFirstTurn() { IsFirstTurn = true; }
  /// Gives \p Number to each symbol, whatever the tests say. It is a quick way
  /// to see that there is no fault.
  Valuation plain(int64_t Number) const;
  /// The sample to try first, and to show in a message. Nothing if there is
  /// none.
  const std::optional<Valuation> &example();
  enum Verdict : std::uint8_t { Wrong, Right, NotReached };
  /// Whether \p Judge finds fault with the other samples too. One that cannot
  /// be made might have been the right one.
  bool confirm(llvm::function_ref<Verdict(const Valuation &)> Judge,
               Verdict Unmade = Right);
  /// What a reader needs to know of the example.
  std::vector<NamedSize> named();

private:
  /// \p Normal with what its \c Merged terms have been made of.
  TermId withChoices(TermId Normal) const;
  /// \p Number gives the preferred number of each symbol, by its position.
  std::optional<Valuation> make(bool IsLate,
                                llvm::function_ref<int64_t(size_t)> Number);

  TermTable &Terms;
  QueryBudget &Queries;
  llvm::SmallVector<TermId> Sizes, Tests, Required, Expected, Exponents;
  llvm::SmallVector<std::pair<TermId, int64_t>, 0> Preferred;
  /// The \c Merged terms in the sizes, by location and step. Their normal form
  /// does not say what has been merged.
  llvm::DenseMap<std::pair<unsigned, int64_t>, TermId> Choices;
  bool IsFirstTurn = false;
  std::optional<std::optional<Valuation>> Example;
  std::optional<std::vector<std::optional<Valuation>>> Others;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_SAMPLES_H
