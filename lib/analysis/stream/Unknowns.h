// The values that a run of host code takes from outside, and the numbers that a
// later run tries in their place.

#ifndef THRUST_TIDY_LIB_ANALYSIS_STREAM_UNKNOWNS_H
#define THRUST_TIDY_LIB_ANALYSIS_STREAM_UNKNOWNS_H

#include "lib/analysis/ir/Ids.h"
#include "lib/analysis/ir/Terms.h"
#include "lib/analysis/run/Datum.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <climits>
#include <map>

namespace thrust_tidy::stream {

/// Counts the unknown values of a run from 1, in the order in which they arise.
/// Two runs agree on that up to the first value in which they differ.
using Source = unsigned;

struct Choice {
  std::map<Source, int64_t> Numbers;
  /// The wait that the last number is meant to go round, and the number of
  /// forks that are open around its branch.
  ir::NodeId Skipped = ir::NoNode;
  unsigned Doubts = UINT_MAX;
};

class Unknowns {
public:
  explicit Unknowns(Choice Chosen) : Chosen(std::move(Chosen)) {}

  /// With \p IsInput the program's user, or a caller, is free to choose it.
  run::Datum fresh(bool IsInput = false);
  void derive(run::Datum Result, run::Datum A, run::Datum B);
  /// The one value that \p Computed depends on; 0 for none or several.
  Source sourceOf(run::Datum Computed) const;
  bool isInput(Source Which) const { return Inputs.contains(Which); }
  /// The choice for a run that is like this one until \p Which arises.
  Choice with(Source Which, int64_t Number) const;

  const Choice Chosen;

private:
  Source Last = 0;
  llvm::DenseMap<int64_t, Source> Sources;
  llvm::DenseSet<Source> Inputs;
};

} // namespace thrust_tidy::stream

#endif // THRUST_TIDY_LIB_ANALYSIS_STREAM_UNKNOWNS_H
